#if PUERFSM_PHYSICS_2D
using UnityEngine;

namespace PuerFsm.Tests
{
    sealed partial class ScenarioRun
    {
        partial void Add2D(string kind, string name, NpcValue options, string body)
        {
            Vector3 at = options["at"].ToVector();
            NpcValue sides = options["size"].Or(NpcValue.List(100, level.Space == "sideView" ? 1 : 100));
            var size = new Vector2(sides[0].AsFloat(), sides[1].AsFloat());
            GameObject thing = things[name] = kind switch
            {
                "floor" => level.AddFloor2D(name, at, size),
                "box" or "trigger" => level.AddBox2D(name, at, size, kind == "trigger"),
                "platform" => level.AddPlatform(
                    name,
                    at,
                    options["width"].AsFloat(),
                    options["oneWay"].Or(false).AsBool(),
                    options["velocity"].ToVector()
                ),
                "ramp" => level.AddRamp(name, options["from"].ToVector(), options["to"].ToVector()),
                _ => level.AddActor2D(name, at, body, YawIn(options)),
            };
            if (
                options["type"].Or("").AsString() == "Flier"
                && thing.TryGetComponent(out Rigidbody2D rigidbody)
            )
                rigidbody.gravityScale = 0;
        }
    }
}
#endif
