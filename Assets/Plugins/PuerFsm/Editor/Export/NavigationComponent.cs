using System;
using System.Linq;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    /// <summary>
    /// Reads a NavMeshSurface, a NavMeshLink or an OffMeshLink by the names of its public members. The first two are in
    /// a package that a game may lack or have a copy of, and the last is obsolete.
    /// </summary>
    static class NavigationComponent
    {
        public static bool Is(this Behaviour component, string typeName)
        {
            for (Type type = component.GetType(); type != null; type = type.BaseType)
            {
                if (type.Name == typeName)
                    return true;
            }
            return false;
        }

        /// <summary>The first of these properties that its version has, or else the fallback.</summary>
        public static T Read<T>(this Behaviour component, T fallback, params string[] names)
        {
            object value = names
                .Select(name => component.GetType().GetProperty(name))
                .FirstOrDefault(property => property != null)
                ?.GetValue(component);
            return value is T found ? found
                : value is IConvertible ? (T)Convert.ChangeType(value, typeof(T))
                : fallback;
        }

        public static void Call(this Behaviour component, string method) =>
            component.GetType().GetMethod(method, Type.EmptyTypes)?.Invoke(component, null);
    }
}
