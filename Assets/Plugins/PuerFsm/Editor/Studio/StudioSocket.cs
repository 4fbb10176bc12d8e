using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace PuerFsm.Editor
{
    /// <summary>One connection to the studio's server. No member waits: the network is left to other threads.</summary>
    sealed class StudioSocket : IDisposable
    {
        /// <summary>With this many characters unsent, samples are dropped.</summary>
        public const int DropSamplesAt = 1 << 19;

        /// <summary>With this many, the connection is given up.</summary>
        public const int CloseAt = 1 << 24;

        const int MaxIncomingBytes = 1 << 18;
        const int MaxWaiting = 4096;
        const int ConnectMilliseconds = 5000;

        readonly ConcurrentQueue<string> outgoing = new ConcurrentQueue<string>();
        readonly ConcurrentQueue<string> incoming = new ConcurrentQueue<string>();
        readonly SemaphoreSlim queued = new SemaphoreSlim(0);
        readonly CancellationTokenSource stop = new CancellationTokenSource();
        int unsent;
        volatile bool opened;

        public StudioSocket(int port)
        {
            Port = port;
            Task.Run(Run);
        }

        public int Port { get; }

        public bool IsOpen => opened && !IsClosed;

        public bool IsClosed => stop.IsCancellationRequested;

        /// <summary>How many characters wait to be sent.</summary>
        public int Unsent => Volatile.Read(ref unsent);

        public void Send(string message)
        {
            if (Unsent + message.Length > CloseAt)
                Dispose();
            if (IsClosed || (Unsent > DropSamplesAt && StudioMessage.Is(message, "sample")))
                return;
            Interlocked.Add(ref unsent, message.Length);
            outgoing.Enqueue(message);
            queued.Release();
        }

        public bool TryReceive(out string message) => incoming.TryDequeue(out message);

        public void Dispose() => stop.Cancel();

        async Task Run()
        {
            using var socket = new ClientWebSocket();
            socket.Options.Proxy = null;
            try
            {
                stop.CancelAfter(ConnectMilliseconds);
                await socket.ConnectAsync(new Uri($"ws://127.0.0.1:{Port}/game"), stop.Token);
                stop.CancelAfter(Timeout.Infinite);
                opened = true;
                await Task.WhenAny(Write(socket), Read(socket));
            }
            catch (Exception error) when (error is WebSocketException || error is OperationCanceledException)
            {
                // The server is not there, which is no fault: the link tries again.
            }
            finally
            {
                Dispose();
            }
        }

        async Task Write(WebSocket socket)
        {
            while (true)
            {
                await queued.WaitAsync(stop.Token);
                outgoing.TryDequeue(out string message);
                var bytes = new ArraySegment<byte>(Encoding.UTF8.GetBytes(message));
                await socket.SendAsync(bytes, WebSocketMessageType.Text, true, stop.Token);
                Interlocked.Add(ref unsent, -message.Length);
            }
        }

        async Task Read(WebSocket socket)
        {
            var part = new ArraySegment<byte>(new byte[8192]);
            using var whole = new MemoryStream();
            while (whole.Length <= MaxIncomingBytes && incoming.Count < MaxWaiting)
            {
                WebSocketReceiveResult result = await socket.ReceiveAsync(part, stop.Token);
                if (result.MessageType == WebSocketMessageType.Close)
                    return;
                whole.Write(part.Array, 0, result.Count);
                if (!result.EndOfMessage)
                    continue;
                incoming.Enqueue(Encoding.UTF8.GetString(whole.ToArray()));
                whole.SetLength(0);
            }
        }
    }
}
