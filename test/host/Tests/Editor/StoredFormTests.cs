using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Demo;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>What version 1 stored in scenes and prefabs opens and means the same, in the editor and in a player.</summary>
    public class StoredFormTests() : HostTest(Engines.ClearScript, "inspector")
    {
        StoredScene scene;

        [SetUp]
        public void Load() => scene = new StoredScene("stored-v1.json");

        T On<T>(string name) => scene[name].GetComponent<T>();

        NpcValue ParamsOf(string name)
        {
            NpcValue reported = default;
            scene[name].SetActive(true);
            On<NpcBehaviour>(name).On("Params", values => reported = values);
            On<NpcBehaviour>(name).Send("Report");
            Game.Frames(2);
            return reported;
        }

        [Test]
        public void EachKindOfParamReachesTheScript()
        {
            NpcValue all = ParamsOf("Guard");
            Assert.That(
                all.Names.Select(name => $"{name} {all[name]}"),
                Is.SupersetOf(
                    new[]
                    {
                        "Seek { speed: -7.25, range: 1 }",
                        "speed 0.1",
                        "weight 70",
                        "lives 12",
                        "brave true",
                        "motto \"守卫 a|b 100%\r\nend\"",
                        "mood \"sly\"",
                        "prey \"Respawn\"",
                        "walls -2147483647",
                        "offset (0.1, -2.5, 1E-07)",
                        "friend <Chest>",
                        "route [<Bell>, <Chest>]",
                        "next [\"Work\", \"Rest\"]",
                    }
                )
            );
        }

        [Test]
        public void TheHigherRankWinsInWhicheverSlot()
        {
            NpcValue all = ParamsOf("Instance");
            Assert.That(
                $"{all["speed"]} {all["next"]} {all["friend"]} {all["route"]}",
                Is.EqualTo("5 [] nothing [<Bell>]")
            );
        }

        [Test]
        public void SaveIdsAndTheDemosReferencesAreKept()
        {
            Assert.That(
                (On<NpcEntity>("Guard").SaveId, On<NpcEntity>("Chest").SaveId),
                Is.EqualTo(("gate guard", "chest"))
            );
            Assert.That(On<DemoDirector>("Demo").guard, Is.SameAs(On<NpcBehaviour>("Guard")));
        }

        [Test]
        public void ATeamIsKeptAndAnObjectStoredWithoutOneHasNone() =>
            Assert.That(
                (
                    new StoredScene("stored-v1-team.json")["Turret"].GetComponent<NpcEntity>().Team,
                    On<NpcEntity>("Chest").Team
                ),
                Is.EqualTo(("Red", ""))
            );

        [Test]
        public void APlaceKeepsItsKindAndItsSlots()
        {
            var stored = new StoredScene("stored-v1-place.json");
            var place = stored["Bunk"].GetComponent<NpcPlace>();
            Assert.That(place.Kind, Is.EqualTo("Bed"));
            Assert.That(place.Slots, Is.EqualTo(new[] { stored["Lower"].transform, null }));
        }

        [Test]
        public void ListenersAndNoisesDoAsTheyDid()
        {
            var heard = new List<string>();
            foreach (var (name, holder) in scene.Where(each => each.Key.StartsWith("On ")))
            {
                void Note(object value) => heard.Add($"{name} {value}".Trim());
                var listener = holder.GetComponent<NpcListener>();
                listener.response.AddListener(() => Note(null));
                listener.numberResponse.AddListener(value => Note((NpcValue)value));
                listener.boolResponse.AddListener(value => Note(value));
                listener.textResponse.AddListener(Note);
                listener.vectorResponse.AddListener(value => Note((NpcValue)value));
                listener.objectResponse.AddListener(value => Note(value.name));
                holder.SetActive(true);
            }
            scene["Scout"].SetActive(true);
            scene["Bell"].SetActive(true);
            scene["Bell"].transform.position = V(5, 0, 0);
            var scout = On<NpcBehaviour>("Scout");
            scout.Send("Look");
            scout.Send("Say", true);
            scout.Send("Rest");
            Game.Frames(2);
            On<NpcNoise>("Bell").MakeNoise();
            Game.Frames(2);
            Assert.That(
                heard,
                Is.EqualTo(
                    new[]
                    {
                        "On entry",
                        "On bool True",
                        "On exit",
                        "On number 0.375",
                        "On text bell",
                        "On vector (5, 0, 0)",
                        "On object Bell",
                    }
                )
            );
        }

        [Test]
        public void AFacingOpensAndItsChoicesKeepTheirNumbers()
        {
            var facing = new StoredScene("stored-v1-facing.json")["Knight"].GetComponent<NpcFacing2D>();
            Assert.That(
                (facing.Mode, facing.ArtFaces, facing.Art.name, facing.XParameter, facing.YParameter),
                Is.EqualTo((NpcFacingMode.Animator, NpcArtDirection.Down, "Art", "LookX", "LookY"))
            );
            Assert.That(
                string.Join(" ", System.Enum.GetNames<NpcFacingMode>()),
                Does.StartWith("Auto Rotate Animator FlipScale FlipSprite FlipRotation None")
            );
        }

        [Test]
        public void NoComponentStoresAFieldThatNoSampleHas()
        {
            var stored = typeof(NpcBehaviour)
                .Assembly.GetTypes()
                .Where(type =>
                    type.IsSubclassOf(typeof(MonoBehaviour)) || type.IsSubclassOf(typeof(ScriptableObject))
                )
                .Concat([typeof(ParamTable), typeof(ParamTable.ObjectEntry)])
                .SelectMany(StoredScene.FieldsOf);
            Assert.That(
                stored
                    .Except(scene.Loaded)
                    .Except(new StoredScene("stored-v1-team.json").Loaded)
                    .Except(new StoredScene("stored-v1-place.json").Loaded)
                    .Except(new StoredScene("stored-v1-data.json").Loaded)
                    .Except(new StoredScene("stored-v1-facing.json").Loaded)
                    .Select(each => $"{each.DeclaringType.Name}.{each.Name}"),
                Is.Empty
            );
        }

#if UNITY_EDITOR
        // An override in a scene that is not open names its slot, so a prefab must go on choosing the same ones.
        [Test]
        public void TheEditorWritesTheSameEntriesInTheSameSlots()
        {
            var catalog = Editor.TypeCatalog.Parse(new Hosting.Bundle(Repo.Bundle("inspector"), "bundle"));
            ParamTable old = On<NpcBehaviour>("Guard").paramTable;
            var npc = scene["Chest"].AddComponent<NpcBehaviour>();
            npc.NpcType = "Sampler";
            var inspected = new Editor.InspectedNpc(npc, catalog);
            foreach (var entry in old.Entries())
                inspected.Store.Set(inspected.Type.Param(entry.Param.Name), entry.Param.Value);
            Assert.That(npc.paramTable.values, Is.EqualTo(old.values));
            Assert.That(
                npc.paramTable.objects.Select(each => each.entry),
                Is.EqualTo(old.objects.Select(each => each.entry ?? ""))
            );
        }
#endif
    }
}
