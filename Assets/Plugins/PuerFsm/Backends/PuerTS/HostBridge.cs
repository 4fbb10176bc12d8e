using System;
using PuerFsm.Scripting;
using Puerts;
using UnityEngine.Scripting;

namespace PuerFsm.Backends
{
    /// <summary>The host as one program's script sees it. The adapter calls the public members by name.</summary>
    [Preserve]
    sealed class HostBridge
    {
        internal const string ClosedMessage =
            "This bundle has been unloaded, so it can no longer call the game.";

        internal readonly WireBuffer Request = new WireBuffer();

        /// <summary>Gets the request from script, for <see cref="QueryAsText"/>.</summary>
        internal Func<ArrayBuffer> FetchRequest;

        /// <summary>Null unless the program is a <see cref="BufferProgram"/>.</summary>
        internal SharedMemory Memory;
        readonly WireBuffer answer = new WireBuffer();
        IScriptHost host;

        internal HostBridge(IScriptHost host) => this.host = host;

        IScriptHost Host => host ?? throw new InvalidOperationException(ClosedMessage);

        SharedMemory OpenMemory => Memory ?? throw new InvalidOperationException(ClosedMessage);

        [Preserve]
        public object GameObjectOf(int handle) => Host.GameObjectOf(handle);

        [Preserve]
        public void LocateMemory() => OpenMemory.Locate();

        /// <summary>Replaces the request in <see cref="Memory"/> with its answer. False if there is no room for that.</summary>
        [Preserve]
        public bool Query()
        {
            OpenMemory.Read(Request);
            return OpenMemory.TryWrite(Answer());
        }

        /// <summary>Tries again, once the memory has grown.</summary>
        [Preserve]
        public bool WriteAnswer() => OpenMemory.TryWrite(answer);

        [Preserve]
        public string QueryAsText()
        {
            TextProgram.Unpack(
                (FetchRequest ?? throw new InvalidOperationException(ClosedMessage))(),
                Request
            );
            return TextProgram.Encode(Answer());
        }

        /// <summary>The host's answer to what <see cref="Request"/> holds.</summary>
        internal WireBuffer Answer()
        {
            Host.Answer(Request, answer);
            return answer;
        }

        /// <summary>Lets go of the host, as PuerTS keeps this object until the script's next collection.</summary>
        internal void Close() => (host, FetchRequest, Memory) = (null, null, null);
    }
}
