using System;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>A running Scan. It finds the objects around an NPC, each once however many colliders it has.</summary>
    sealed class Scanner
    {
        /// <summary>The most steps whose rays one tick may cast, after skipped ticks.</summary>
        const int MaxSteps = 5;

        readonly Npc npc;
        readonly FastList<TrackCommand> tracks = new FastList<TrackCommand>();
        readonly CandidateQueue queue = new CandidateQueue();
        FastList<Entity> found = new FastList<Entity>();
        FastList<Entity> foundBefore = new FastList<Entity>();
        ScanCommand scan;
        ScanCandidates candidates;

        /// <summary>Whether physics found all in the <see cref="queue"/> to be in range when it was filled.</summary>
        bool isRangeExact;

        public Scanner(Npc npc) => this.npc = npc;

        public int Sensor => scan.Sensor;

        public void Configure(in ScanCommand command)
        {
            scan = command;
            candidates = npc.Session.Tags.CandidatesFor(npc, command);
        }

        public void Track(in TrackCommand track)
        {
            for (int i = 0; i < tracks.Count; i++)
            {
                if (tracks.Items[i].Entity == track.Entity)
                    tracks.Items[i] = tracks.Items[--tracks.Count];
            }
            if (track.InSight || track.Detected)
                tracks.Add(track);
        }

        /// <summary>Whether it has found nothing, and has nothing left to test.</summary>
        public bool IsIdle(out ScanCandidates sought, out float reach)
        {
            (sought, reach) = (candidates, scan.Range + scan.Origin.magnitude);
            // In 2D the reach would have to be measured without z, and from the middle of the body.
            return npc.Facing == null && found.Count == 0 && queue.IsEmpty && tracks.Count == 0;
        }

        /// <summary>Samples one step. Returns whether that finds other objects than the last sample did.</summary>
        public bool SampleAndCompare()
        {
            int before = found.Count;
            if (before > 0)
                (found, foundBefore) = (foundBefore, found);
            Sample(1);
            bool isSame = found.Count == before;
            for (int i = 0; isSame && i < before; i++)
                isSame =
                    found.Items[i] == foundBefore.Items[i]
                    || Array.IndexOf(foundBefore.Items, found.Items[i], 0, before) >= 0;
            return !isSame;
        }

        /// <summary>Writes what the latest sample has found.</summary>
        public void Write(WireWriter frame)
        {
            for (int i = 0; i < found.Count; i++)
            {
                // A query in the middle of the frame may have destroyed it.
                Entity entity = found.Items[i];
                if (entity.Transform != null)
                    frame.WriteFound(
                        npc.Handle,
                        scan.Sensor,
                        entity.Handle,
                        entity.PositionIn(npc.Session.Entities.Frame)
                    );
            }
        }

        /// <param name="steps">How many of the phase's steps the NPC's tick covers.</param>
        public void Sample(int steps)
        {
            found.Count = 0;
            candidates.BeginScan(npc.Session.Entities.Frame);
            npc.Motor.ToWorld(scan.Origin, default, out Vector3 eye, out _);
            if (npc.Facing != null)
                eye = (Vector2)(
                    scan.RayBudget > 0 ? eye - npc.Motor.Position + BodyQueries.CentreOf(npc) : eye
                );
            if (scan.RayBudget <= 0)
            {
                FindAll(eye);
                return;
            }
            if (queue.IsEmpty)
                queue.Fill(candidates.List(npc, eye, scan.Range, scan.Layers, out isRangeExact), eye);
            if (queue.IsEmpty && tracks.Count == 0)
                return;
            long pass = candidates.NextPass();
            LookAtTracked(eye, pass);
            LookAtQueued(eye, pass, (long)scan.RayBudget * Math.Min(steps, MaxSteps));
        }

        void FindAll(in Vector3 eye)
        {
            FastList<ScanCandidate> listed = candidates.List(
                npc,
                eye,
                scan.Range,
                scan.Layers,
                out bool exact
            );
            for (int i = 0; i < listed.Count; i++)
            {
                ScanCandidate each = listed.Items[i];
                if (
                    each.Transform != null
                    && !each.Transform.IsChildOf(npc.Transform)
                    && (exact || each.IsInRange(npc, eye, scan.Range, scan.Layers))
                )
                    AddFound(each);
            }
        }

        void LookAtTracked(in Vector3 eye, long pass)
        {
            for (int i = 0; i < tracks.Count; i++)
            {
                TrackCommand track = tracks.Items[i];
                Entity entity = npc.Session.Entities.Find(track.Entity);
                if (entity == null || entity.Transform == null)
                {
                    tracks.Items[i--] = tracks.Items[--tracks.Count];
                    continue;
                }
                ScanCandidate candidate = candidates.Of(entity.Transform);
                candidate.Pass = pass;
                var view = new View(npc, eye, track.InSight ? scan.LoseRange : scan.Range, track.Detected);
                if (view.Sees(scan, candidate, isRangeKnown: false, out _))
                    AddFound(candidate);
            }
        }

        void LookAtQueued(in Vector3 eye, long pass, long raysLeft)
        {
            var view = new View(npc, eye, scan.Range, isDetected: false);
            while (raysLeft > 0 && !queue.IsEmpty)
            {
                ScanCandidate candidate = candidates.Of(queue.TakeNearest());
                if (candidate.Pass == pass)
                    continue;
                if (view.Sees(scan, candidate, isRangeExact, out int cost))
                    AddFound(candidate);
                raysLeft -= cost;
            }
        }

        void AddFound(ScanCandidate candidate) => found.Add(candidate.EntityIn(npc.Session.Entities));
    }
}
