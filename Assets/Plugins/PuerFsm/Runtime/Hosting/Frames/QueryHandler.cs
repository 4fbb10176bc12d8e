using System;
using System.Collections.Generic;
using PuerFsm.Modules;
using PuerFsm.Scripting;
using PuerFsm.Senses;
using PuerFsm.Typed;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// Answers the queries that the script makes in the middle of a frame. Each has a case in
    /// <see cref="Answer(QueryCode)"/>.
    /// </summary>
    sealed class QueryHandler : IScriptHost
    {
        readonly Session session;
        readonly EntityTable entities;
        readonly WireReader request;
        readonly WireWriter answer;
        readonly InputGatherer gatherer;
        readonly NavMeshQueries navMesh = new NavMeshQueries();
        readonly PlaceQueries places;
        readonly HashSet<int> overlapped = new HashSet<int>();

        public QueryHandler(Session session)
        {
            this.session = session;
            entities = session.Entities;
            places = new PlaceQueries(entities);
            request = new WireReader(entities);
            answer = new WireWriter(entities);
            gatherer = new InputGatherer(session, answer);
        }

        public void ForgetNames() => answer.ForgetNames();

        public object GameObjectOf(int handle) => entities.ObjectOf(handle);

        public void Answer(WireBuffer requestBuffer, WireBuffer answerBuffer)
        {
            answer.Open(answerBuffer);
            try
            {
                request.Open(requestBuffer);
                Answer((QueryCode)request.Next());
            }
            catch (Exception error)
            {
                answer.WriteFailed(error.Message);
            }
            entities.WriteDescriptions(answer);
            answer.Close();
        }

        void Answer(QueryCode code)
        {
            switch (code)
            {
                case QueryCode.Observe:
                    Observe(new ObserveQuery(request));
                    break;
                case QueryCode.Cast:
                    Cast(new CastQuery(request));
                    break;
                case QueryCode.Overlap:
                    Overlap(new OverlapQuery(request));
                    break;
                case QueryCode.Nearest:
                    Nearest(new NearestQuery(request));
                    break;
                case QueryCode.NavPoint:
                    var point = new NavPointQuery(request);
                    answer.WriteAnswer(
                        AskingNpc(point.Npc).Pathfinder?.NearestPoint(point)
                            ?? NavMeshQueries.NearestPoint(AskingNpc(point.Npc), point)
                    );
                    break;
                case QueryCode.PathLength:
                    var path = new PathLengthQuery(request);
                    answer.WriteAnswer(
                        AskingNpc(path.Npc).Pathfinder?.PathLength(path)
                            ?? navMesh.PathLength(AskingNpc(path.Npc), path)
                    );
                    break;
                case QueryCode.StraightWay:
                    var way = new StraightWayQuery(request);
                    answer.WriteAnswer(AskingNpc(way.Npc).Pathfinder?.HasStraightWay(way) == true);
                    break;
                case QueryCode.NextCorner:
                    var corner = new NextCornerQuery(request);
                    answer.WriteAnswer(navMesh.NextCorner(AskingNpc(corner.Npc), corner));
                    break;
                case QueryCode.PathClearance:
                    var clearance = new PathClearanceQuery(request);
                    answer.WriteAnswer(
                        AskingNpc(clearance.Npc).Pathfinder?.PathClearance(clearance)
                            ?? navMesh.PathClearance(AskingNpc(clearance.Npc), clearance)
                    );
                    break;
                case QueryCode.Hidden:
                    var hidden = new HiddenQuery(request);
                    GameObject sought = entities.ObjectOf(hidden.Target);
                    answer.WriteAnswer(BodyQueries.Hidden(AskingNpc(hidden.Npc), sought, hidden.Layers));
                    break;
                case QueryCode.Obstacle:
                    var obstacle = new ObstacleQuery(request);
                    GameObject ignored = entities.ObjectOf(obstacle.Ignored);
                    answer.WriteAnswer(BodyQueries.Obstacle(AskingNpc(obstacle.Npc), obstacle, ignored));
                    break;
                case QueryCode.WallBetween:
                    var line = new WallBetweenQuery(request);
                    answer.WriteAnswer(
                        BodyQueries.WallBetween(AskingNpc(line.Npc), line, entities.ObjectOf(line.Ignored))
                    );
                    break;
                case QueryCode.Ground:
                    var ground = new GroundQuery(request);
                    answer.WriteAnswer(BodyQueries.Ground(AskingNpc(ground.Npc), ground));
                    break;
                case QueryCode.Radius:
                    answer.WriteAnswer(
                        BodyQueries.Radius(session.Physics, entities.Find(new RadiusQuery(request).Entity))
                    );
                    break;
                case QueryCode.Sweep:
                    Sweep(new SweepQuery(request));
                    break;
                case QueryCode.Measure:
                    Npc measured = AskingNpc(new MeasureQuery(request).Npc);
                    BodyBox box =
                        measured.GameObject != null ? measured.Physics.Measure(measured) : BodyBox.Default;
                    answer.WriteBodyBox(box.Offset, box.Half.x, box.Half.y, box.Gravity, box.CollidesWith);
                    break;
                case QueryCode.Places:
                    var search = new PlacesQuery(request);
                    places.Find(AskingNpc(search.Npc), search, answer);
                    break;
                case QueryCode.PlaceSlot:
                    var slot = new PlaceSlotQuery(request);
                    places.FindSlot(AskingNpc(slot.Npc), slot, answer);
                    break;
                case QueryCode.Clock:
                    answer.WriteAnswer(NpcClock.Seconds);
                    break;
                case QueryCode.Grounded:
                    var motor = AskingNpc(new GroundedQuery(request).Npc).Motor;
                    answer.WriteAnswer(motor.Component != null && motor.IsGrounded);
                    break;
                case QueryCode.AnimatorState:
                    var state = new AnimatorStateQuery(request);
                    answer.WriteAnswer(AskingNpc(state.Npc).Animator?.ProgressOf(state) ?? default);
                    break;
                case QueryCode.Layer:
                    int layer = LayerMask.NameToLayer(new LayerQuery(request).Name);
                    answer.WriteAnswer(layer < 0 ? default(NpcValue) : layer);
                    break;
                case QueryCode.Tag:
                    answer.WriteAnswer(session.Tags.IsDefined(new TagQuery(request).Name));
                    break;
                case QueryCode.Game:
                    AskGame(new GameQuery(request));
                    break;
                case QueryCode.Identify:
                    GameObject target = entities.ObjectOf(new IdentifyQuery(request).Entity);
                    answer.WriteAnswer(target == null ? null : session.SaveIds.IdOf(target));
                    break;
                case QueryCode.Resolve:
                    answer.WriteAnswer(session.SaveIds.Find(new ResolveQuery(request).Id));
                    break;
                case QueryCode.WaitingNear:
                    session.WriteWaitingNear(new WaitingNearQuery(request), answer);
                    break;
                case QueryCode.WakeNow:
                    session.WakeNow(new WakeNowQuery(request), gatherer, answer);
                    break;
                case QueryCode.NextTicks:
                    session.WriteNextTicks(gatherer);
                    break;
                case QueryCode.AwakeBecause:
                    NpcProfiler.Timer?.AddReason(new AwakeBecauseQuery(request).Reason);
                    break;
                case QueryCode.Lap:
                    NpcProfiler.Timer?.SwitchTo(entities.NpcOf(new LapQuery(request).Npc));
                    break;
                default:
                    answer.WriteFailed(WireReader.UnhandledMessage($"query {code}"));
                    break;
            }
        }

        /// <summary>
        /// The NPC that asks. Call it after reading the query, so that it can refuse NaN and infinity.
        /// </summary>
        Npc AskingNpc(int handle)
        {
            if (!request.IsValid)
                throw new ArgumentException("A query's numbers must be finite.");
            return entities.NpcOf(handle)
                ?? throw new InvalidOperationException("An NPC that is gone cannot ask anything.");
        }

        void Observe(in ObserveQuery query)
        {
            Entity entity = entities.Find(query.Entity);
            if (entity != null && entity.GameObject != null)
                entities.Observe(entity, query.Detail, answer);
            else if (entity != null && entity.Npc == null)
                entities.ReleaseIfDestroyed(entity, answer);
            else
                answer.WriteGone(query.Entity);
        }

        void Cast(in CastQuery query)
        {
            Npc npc = AskingNpc(query.Npc);
            var cast = new PhysicsCast(
                query.Origin,
                query.Direction,
                query.Range,
                query.Radius,
                query.Layers
            );
            if (npc.Physics.Cast(npc, cast, out PhysicsHit hit))
                SensorSet.WriteHit(answer, npc, 0, hit);
        }

        void Sweep(in SweepQuery query)
        {
            Npc npc = AskingNpc(query.Npc);
            var sweep = new BoxSweep(
                query.Center,
                new Vector2(query.HalfWidth, query.HalfHeight),
                query.Way,
                query.Layers
            );
            if (
                npc.GameObject != null
                && npc.Physics.Sweep(npc, sweep, mayBeBuried: true, out Surface surface)
            )
                answer.WriteSurface(surface.Distance, surface.Normal, surface.Velocity, surface.IsOneWay);
        }

        void Overlap(in OverlapQuery query)
        {
            Npc npc = AskingNpc(query.Npc);
            overlapped.Clear();
            foreach (var collider in npc.Physics.Overlap(npc, query.Center, query.Radius, query.Layers))
            {
                if (PhysicsModule.IsPartOf(npc.Transform, collider))
                    continue;
                Entity entity = entities.GetOrAdd(npc.Physics.OwnerOf(collider).gameObject);
                if (overlapped.Add(entity.Handle))
                    answer.WriteFound(npc.Handle, 0, entity.Handle, entity.PositionIn(entities.Frame));
            }
        }

        void Nearest(in NearestQuery query)
        {
            Npc npc = AskingNpc(query.Npc);
            GameObject nearest = session
                .Tags.FindOrReport(npc, query.Tag)
                ?.Nearest(npc, query.Position, entities.Frame);
            if (nearest != null && entities.GetOrAdd(nearest) is var entity)
                answer.WriteFound(npc.Handle, 0, entity.Handle, entity.PositionIn(entities.Frame));
        }

        void AskGame(in GameQuery query)
        {
            NpcBehaviour behaviour = AskingNpc(query.Npc).Behaviour;
            NpcQuery function = behaviour.QueryNamed(query.Name);
            if (function == null)
            {
                answer.WriteFailed(
                    $"The game has no query \"{query.Name}\". Register it with NpcHost.RegisterQuery."
                );
                return;
            }
            try
            {
                NpcValue result = function(behaviour, query.Argument);
                answer.WriteAnswer(result);
                if (TypedQuery.IsTyped(function))
                {
                    RecordPool.Return(query.Argument);
                    RecordPool.Return(result);
                }
            }
            catch (Exception error)
            {
                answer.WriteFailed($"The game's query \"{query.Name}\" threw {error}");
            }
        }
    }
}
