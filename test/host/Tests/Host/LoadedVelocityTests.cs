using System.Linq;
using NUnit.Framework;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The wire's Velocity, which follows the Teleport of a load.</summary>
    public class LoadedVelocityTests : WireTest
    {
        [SetUp]
        public void MakeAFloor() => Navigation.Bake(Floor());

        GameObject Loaded(GameObject body, Vector3 position, Vector3 velocity)
        {
            Send(CommandCode.Teleport, body, position);
            Send(CommandCode.Velocity, body, velocity);
            NpcHost.Current.Record();
            return body;
        }

        [Test]
        public void TheNextTickReportsIt(
            [Values("none", "rigidbody", "kinematic", "character", "agent", "own")] string kind
        )
        {
            var body = Point(V(0, 1, 0));
            if (kind is "rigidbody" or "kinematic")
                body.AddComponent<Rigidbody>().isKinematic = kind == "kinematic";
            else if (kind != "none")
                body.AddComponent(
                    kind == "character" ? typeof(CharacterController)
                    : kind == "agent" ? typeof(NavMeshAgent)
                    : typeof(FallingMotor)
                );
            Loaded(Spawn(body), V(5, 1, 5), V(2, 0, 1));
            AssertNear(
                Next(InputCode.Tick, r => (r.Int(), r.Float(), r.Vector(), r.Rotation(), r.Vector()).Item5)
                    .Single(),
                V(2, 0, 1)
            );
        }

        [TestCase(9, -10, 7.8f, TestName = "ACharacterFallsOn")]
        [TestCase(3, 5, 3.45f, TestName = "ACharacterJumpsOn")]
        [TestCase(1, 15, 1, TestName = "ACharacterThatHadJustClimbedAStepDoesNotJump")]
        public void Characters(float y, float speed, float yAfter)
        {
            var body = Spawn(Point(V(0, 1, 0)).AddComponent<CharacterController>().gameObject);
            Loaded(body, V(5, y, 5), V(0, speed, 0));
            Game.Frames(5);
            Assert.That(body.transform.position.y, Is.EqualTo(yAfter).Within(0.2));
        }

        [Test]
        public void TheGamesMotorIsGivenWhatItsFallLacks()
        {
            var motor = Point(Vector3.zero).AddComponent<FallingMotor>();
            motor.Velocity = V(0, -1, 0);
            Loaded(Spawn(motor.gameObject), V(0, 9, 0), V(3, -4, 0));
            Assert.That(motor.Velocity, Is.EqualTo(V(0, -4, 0)));
        }

        [Test]
        public void AnAgentWalksOnAtOnce([Values] bool goalComesFirst)
        {
            var body = Spawn(Point(Vector3.zero).AddComponent<NavMeshAgent>().gameObject);
            if (goalComesFirst)
                Do(CommandCode.GoTo, body, 1, V(15, 0, 5));
            Loaded(body, V(5, 0, 5), V(3.5f, 0, 0));
            Do(CommandCode.GoTo, body, 1, V(15, 0, 5));
            Game.Frames(9);
            AssertNear(body.transform.position, V(5.7f, 0, 5));
        }

        [Test]
        public void ASteeredAgentDoesNotAlsoCoast()
        {
            var body = Spawn(Point(Vector3.zero).AddComponent<NavMeshAgent>().gameObject);
            Loaded(body, V(5, 0, 5), V(3, 0, 0));
            Do(CommandCode.Move, body, V(3, 0, 0), false);
            AssertNear(body.transform.position, V(5.06f, 0, 5));
        }

        sealed class FallingMotor : MonoBehaviour, INpcMotor
        {
            public Vector3 Velocity;

            public bool IsGrounded => false;

            public void GetPose(out Vector3 position, out Quaternion rotation, out Vector3 velocity) =>
                (position, rotation, velocity) = (transform.position, transform.rotation, Velocity);

            public void Move(Vector3 velocity, bool flying, float deltaTime) { }

            public void Turn(Quaternion rotation) { }

            public void AddImpulse(Vector3 velocity) => Velocity += velocity;

            public void Teleport(Vector3 position) => transform.position = position;
        }
    }
}
