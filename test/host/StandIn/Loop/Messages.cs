using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using UnityEngine;

namespace UnityStandIn
{
    enum Message
    {
        Awake,
        OnEnable,
        Start,
        FixedUpdate,
        Update,
        LateUpdate,
        OnDisable,
        OnDestroy,
        OnApplicationQuit,
        OnAnimatorMove,
        OnCollisionEnter,
        OnCollisionStay,
        OnCollisionExit,
        OnTriggerEnter,
        OnTriggerStay,
        OnTriggerExit,
        OnCollisionEnter2D,
        OnCollisionExit2D,
        OnTriggerEnter2D,
        OnTriggerExit2D,
        OnControllerColliderHit,
    }

    /// <summary>The methods that Unity would find by name on one type of script.</summary>
    sealed class Messages
    {
        public const int Count = (int)Message.OnControllerColliderHit + 1;
        static readonly Dictionary<Type, Messages> byType = new Dictionary<Type, Messages>();

        public readonly int Order;
        readonly (MethodInfo method, Type signature)[] found = new (MethodInfo, Type)[Count];

        Messages(Type type)
        {
            Order = type.GetCustomAttribute<DefaultExecutionOrder>(true)?.order ?? 0;
            for (int i = 0; i < Count; i++)
            {
                if (Find(type, ((Message)i).ToString()) is MethodInfo method)
                    found[i] = (
                        method,
                        Expression.GetDelegateType(
                            method
                                .GetParameters()
                                .Select(each => each.ParameterType)
                                .Append(method.ReturnType)
                                .ToArray()
                        )
                    );
            }
        }

        public static Messages Of(Type type) =>
            byType.TryGetValue(type, out var known) ? known : byType[type] = new Messages(type);

        /// <summary>The most derived method of that name: it hides a base class's, even a private one.</summary>
        public static MethodInfo Find(Type type, string name) =>
            type == null
                ? null
                : type.GetMethods(
                        BindingFlags.Instance
                            | BindingFlags.Public
                            | BindingFlags.NonPublic
                            | BindingFlags.DeclaredOnly
                    )
                    .FirstOrDefault(method => method.Name == name)
                    ?? Find(type.BaseType, name);

        public bool Has(Message message) => found[(int)message].method is object;

        public Delegate Bind(Message message, MonoBehaviour script) =>
            found[(int)message].method?.CreateDelegate(found[(int)message].signature, script);
    }
}
