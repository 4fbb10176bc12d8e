#if PUERFSM_PHYSICS_3D
using UnityEngine;

namespace PuerFsm.Tests
{
    sealed partial class ScenarioRun
    {
        partial void Add3D(string kind, string name, NpcValue options, string body)
        {
            var (at, size) = (options["at"].ToVector(), options["size"].Or(NpcValue.List(100, 100)));
            GameObject thing = things[name] = kind switch
            {
                "floor" => level.AddFloor(name, at, size[0].AsFloat(), size[1].AsFloat()),
                "box" or "trigger" => level.AddBox(name, at, size.ToVector(), kind == "trigger"),
                _ => level.AddActor(name, at, body, YawIn(options)),
            };
            if (
                options["type"].Or("").AsString() == "Flier"
                && thing.TryGetComponent(out Rigidbody rigidbody)
            )
                rigidbody.useGravity = false;
        }
    }
}
#endif
