using System;
using System.Collections.Generic;
using UnityStandIn;
using Kind = UnityEngine.AnimatorControllerParameterType;

namespace UnityEngine
{
    public partial class Animator
    {
        readonly Dictionary<int, float> values = new Dictionary<int, float>();

        public AnimatorControllerParameter[] parameters =>
            Native(controller)?.Parameters.ToArray() ?? Array.Empty<AnimatorControllerParameter>();
        public int parameterCount => Native(controller)?.Parameters.Count ?? 0;

        public static int StringToHash(string name) => EngineCalls.Counted(Hash(name));

        public AnimatorControllerParameter GetParameter(int index) => parameters[index];

        public void SetFloat(int id, float value) => Write(id, null, Kind.Float, value);

        public void SetFloat(string name, float value) => Write(Hash(name), name, Kind.Float, value);

        public void SetInteger(int id, int value) => Write(id, null, Kind.Int, value);

        public void SetInteger(string name, int value) => Write(Hash(name), name, Kind.Int, value);

        public void SetBool(int id, bool value) => Write(id, null, Kind.Bool, value ? 1 : 0);

        public void SetBool(string name, bool value) => Write(Hash(name), name, Kind.Bool, value ? 1 : 0);

        public void SetTrigger(int id) => Write(id, null, Kind.Trigger, 1);

        public void SetTrigger(string name) => Write(Hash(name), name, Kind.Trigger, 1);

        public void ResetTrigger(int id) => Write(id, null, Kind.Trigger, 0);

        public void ResetTrigger(string name) => Write(Hash(name), name, Kind.Trigger, 0);

        public float GetFloat(string name) => Read(name, Kind.Float);

        public float GetFloat(int id) => Declares(id, null, Kind.Float) ? values.GetValueOrDefault(id) : 0;

        public int GetInteger(string name) => (int)Read(name, Kind.Int);

        public bool GetBool(string name) => Read(name, Kind.Bool) != 0;

        internal static int Hash(string name)
        {
            int hash = 0;
            foreach (char letter in name)
                hash = hash * 16777619 ^ letter;
            return hash;
        }

        void Write(int id, string name, Kind kind, float value)
        {
            if (Declares(id, name, kind))
                values[id] = value;
        }

        float Read(string name, Kind kind) =>
            Declares(Hash(name), name, kind) ? values.GetValueOrDefault(Hash(name)) : 0;

        bool Declares(int id, string name, Kind kind)
        {
            if (!IsPlaying())
                return false;
            foreach (var parameter in controller.Parameters)
            {
                if (parameter.nameHash != id)
                    continue;
                return parameter.type == kind
                    || (parameter.type == Kind.Trigger && kind == Kind.Bool)
                    || Warn($"Parameter type '{parameter.name}' does not match.");
            }
            return Warn($"Parameter '{name ?? "Hash " + id}' does not exist.");
        }
    }
}
