#if PUERFSM_PHYSICS_3D
using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>What rests on parts of Unity that the headless world lacks: frames, torque, child objects and scenes.</summary>
    public class Bodies : LevelTest
    {
        [UnityTest]
        public IEnumerator RootMotionOnAChildMovesTheBodyAndKeepsItsClip() =>
            Play(RootMotionOnAChild(TestAnimator.Require()));

        [UnityTest]
        public IEnumerator AWalkIsDrawnSteadilyAtAHighFrameRate() => Play(SteadyWalk());

        [UnityTest]
        public IEnumerator AnInterpolatedKinematicBodyTurns() => Play(KinematicTurn());

        [UnityTest]
        public IEnumerator ABumpedRigidbodyDoesNotKeepSpinning() => Play(Bump());

        [UnityTest]
        public IEnumerator AnNpcCastsInItsOwnPhysicsScene() => Play(CastInOwnScene());

        IEnumerator RootMotionOnAChild(RuntimeAnimatorController controller)
        {
            NpcBehaviour[] npcs = AddPuppets("none", "rigidbody", "kinematic", "character", "agent");
            foreach (var npc in npcs)
            {
                var animator = Level.Add("Model", npc.transform.position).AddComponent<Animator>();
                animator.transform.SetParent(npc.transform);
                (animator.applyRootMotion, animator.runtimeAnimatorController) = (false, controller);
                npc.Send("Do", "npc.animator.crossFade('Lunge', 0)");
            }
            yield return Frames(10);
            foreach (var npc in npcs)
                npc.Send("Switch", NpcValue.List("RootMotion"));
            yield return Frames(50);

            foreach (var npc in npcs)
            {
                Assert.That(
                    npc.transform.position.z,
                    Is.EqualTo(2).Within(0.3),
                    $"How far the body {npc.name} went"
                );
                float apart = npc.transform.GetChild(0).localPosition.magnitude;
                Assert.That(apart, Is.LessThan(0.01f), $"How far the model is from the body {npc.name}");
            }
        }

        IEnumerator SteadyWalk()
        {
            const float frameSeconds = 1f / 144;
            NpcBehaviour[] npcs = AddPuppets("none", "character", "agent");
            foreach (var npc in npcs)
                npc.SetParam("eachTick", "npc.body.move(v(0, 0, 3))");
            Time.captureDeltaTime = frameSeconds;
            yield return Frames(72);

            for (int frame = 0; frame < 30; frame++)
            {
                float[] before = npcs.Select(npc => npc.transform.position.z).ToArray();
                yield return null;
                for (int i = 0; i < npcs.Length; i++)
                {
                    float speed = (npcs[i].transform.position.z - before[i]) / frameSeconds;
                    Assert.That(
                        speed,
                        Is.EqualTo(3).Within(0.5),
                        $"The speed of the body {npcs[i].name} in one frame"
                    );
                }
            }
        }

        IEnumerator KinematicTurn()
        {
            NpcBehaviour npc = AddPuppets("kinematic")[0];
            npc.GetComponent<Rigidbody>().interpolation = RigidbodyInterpolation.Interpolate;
            npc.SetParam("eachTick", "void (npc.body.move(v(0, 0, 2)), npc.body.face(v(1, 0, 0)))");
            yield return Frames(50);

            Assert.That(npc.transform.eulerAngles.y, Is.EqualTo(90).Within(1), "Its yaw");
            Assert.That(npc.transform.position.z, Is.EqualTo(2).Within(0.15), "How far it went");
        }

        IEnumerator Bump()
        {
            // No floor and no gravity, so that friction with the ground cannot be what ends the spin.
            var body = Level.AddNpc("Puppet", Vector3.zero, "rigidbody").GetComponent<Rigidbody>();
            var other = Level
                .AddActor("Runner", new Vector3(0.7f, 0, -2), "rigidbody")
                .GetComponent<Rigidbody>();
            body.useGravity = other.useGravity = false;
            other.AddForce(8 * Vector3.forward, ForceMode.VelocityChange);
            yield return Frames(40);

            Assert.That(other.angularVelocity.magnitude, Is.GreaterThan(0.1f), "The spin of what hit it");
            Assert.That(body.angularVelocity.magnitude, Is.LessThan(0.01f), "The spin of the NPC");
        }

        IEnumerator CastInOwnScene()
        {
            Level.AddBox("Wall of the main scene", new Vector3(0, 0, 3), new Vector3(4, 3, 1));
            GameObject wall = Level.AddBox(
                "Wall of its own scene",
                new Vector3(0, 0, 6),
                new Vector3(4, 3, 1)
            );
            NpcBehaviour npc = Level.AddNpc("Puppet", Vector3.zero, "none");
            Scene scene = SceneManager.CreateScene(
                "puerfsm verify",
                new CreateSceneParameters(LocalPhysicsMode.Physics3D)
            );
            SceneManager.MoveGameObjectToScene(wall, scene);
            SceneManager.MoveGameObjectToScene(npc.gameObject, scene);
            Physics.SyncTransforms();
            string found = null;
            npc.On("Result", result => found = result.ToString());
            npc.Send("Do", "[npc.raycast(v(0, 1, 0), v(0, 0, 1), 10)?.entity]");
            yield return Frames(1);
            SceneManager.UnloadSceneAsync(scene);
            yield return Until("the scene to unload", () => !scene.isLoaded);

            Assert.That(found, Is.EqualTo("[<Wall of its own scene>]"));
        }

        /// <summary>Side by side on a floor, each named for its body.</summary>
        NpcBehaviour[] AddPuppets(params string[] bodies)
        {
            Level.AddFloor("Floor", Vector3.zero, 40, 40);
            NpcBehaviour[] npcs = bodies
                .Select((body, i) => Level.AddNpc("Puppet", 3 * i * Vector3.right, body))
                .ToArray();
            for (int i = 0; i < bodies.Length; i++)
                npcs[i].name = $"\"{bodies[i]}\"";
            return npcs;
        }
    }
}
#endif
