using UnityEngine;

namespace UnityStandIn
{
    /// <summary>Calls the per-frame methods of every enabled script.</summary>
    static class Scripts
    {
        static readonly ComponentList<MonoBehaviour> starting = new ComponentList<MonoBehaviour>(),
            fixedUpdate = new ComponentList<MonoBehaviour>(),
            update = new ComponentList<MonoBehaviour>(),
            lateUpdate = new ComponentList<MonoBehaviour>();

        public static void Register(MonoBehaviour script)
        {
            AddIfDefined(starting, Message.Start);
            AddIfDefined(fixedUpdate, Message.FixedUpdate);
            AddIfDefined(update, Message.Update);
            AddIfDefined(lateUpdate, Message.LateUpdate);

            void AddIfDefined(ComponentList<MonoBehaviour> list, Message message)
            {
                if (script.Handles(message))
                    list.Add(script, script.messages.Order);
            }
        }

        public static void FixedUpdate()
        {
            Start();
            fixedUpdate.Run(script => script.Send(Message.FixedUpdate));
        }

        public static void Update()
        {
            Start();
            update.Run(script => script.Send(Message.Update));
        }

        public static void LateUpdate()
        {
            Start();
            lateUpdate.Run(script => script.Send(Message.LateUpdate));
        }

        public static void Broadcast<T>(GameObject target, Message message, T argument)
        {
            for (int i = 0; i < target.components.Count && target.active; i++)
                (target.components[i] as MonoBehaviour)?.Send(message, argument);
        }

        static void Start()
        {
            while (!starting.IsEmpty)
                starting.Run(script => script.StartOnce(), once: true);
        }
    }
}
