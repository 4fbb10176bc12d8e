#if PUERFSM_PHYSICS_2D
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Editor.Export;
using PuerFsm.Modules;
using UnityEngine;
using static PuerFsm.Editor.StudioMessage;

namespace PuerFsm.Editor
{
    static partial class StudioScenery
    {
        static partial void AddSolids2D(IEnumerable<GameObject> roots, List<string> solids) =>
            solids.AddRange(
                (
                    from collider in roots.SelectMany(root => root.GetComponentsInChildren<Collider2D>())
                    where IsScenery(collider)
                    let kind = collider.isTrigger ? "trigger"
                    : Colliders2D.IsOneWay(collider) ? "platform"
                    : "wall"
                    from outline in Outline2D.Of(collider)
                    from path in outline.Paths
                    let flag = outline.IsOpen ? ",\"open\":true"
                    : outline.IsHole(path) ? ",\"hole\":true"
                    : ""
                    select $"{{\"kind\":\"{kind}\",\"outline\":{Flat(path.Select(point => (Vector3)point), is2D: true)}{flag}}}"
                ).Take(MaxSolids)
            );

        /// <summary>A tilemap's composite needs a Rigidbody2D, so only a dynamic one is left out.</summary>
        static bool IsScenery(Collider2D collider) =>
            (
                collider.attachedRigidbody == null
                || collider.attachedRigidbody.bodyType != RigidbodyType2D.Dynamic
            )
            && !collider.CompareTag("Player")
            && collider.GetComponentInParent<NpcBehaviour>() == null;
    }
}
#endif
