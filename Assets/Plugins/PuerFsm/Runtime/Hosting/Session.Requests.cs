using System;
using System.Collections.Generic;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    // Saves, loads and recordings, which run between ticks. The game's handlers may ask for them too,
    // because handlers run after the tick's commands have been applied.
    sealed partial class Session
    {
        /// <summary>Saves one NPC, or all NPCs if <paramref name="only"/> is null.</summary>
        public RequestResult Save(Npc only) =>
            BetweenTicks(
                only,
                npcs =>
                {
                    StartNow(npcs.FindAll(npc => !npc.HasStarted && !npc.HasStopped));
                    return SendRequest(
                        only,
                        npcs,
                        (frame, handle) =>
                        {
                            foreach (var npc in npcs)
                            {
                                if (npc.Scheduler?.SecondsSinceLastTick(npc) is float seconds && seconds > 0)
                                    frame.WriteBehind(npc.Handle, seconds);
                            }
                            frame.WriteSave(handle, portable: true);
                        }
                    );
                }
            );

        public RequestResult Load(Npc only, string save, bool place) =>
            BetweenTicks(
                only,
                npcs =>
                {
                    List<Npc> halted = npcs.FindAll(npc => npc.Status == NpcStatus.Failed);
                    RequestResult result = SendRequest(
                        only,
                        npcs,
                        (frame, handle) => frame.WriteRestore(handle, place, save)
                    );
                    if (halted.Exists(npc => npc.Status == NpcStatus.Running))
                        RescheduleAll();
                    result.Restored?.ForEach(npc => npc.Scheduler?.Restart(npc));
                    Physics.SyncTransforms();
                    return result;
                }
            );

        public RequestResult Record() =>
            BetweenTicks(null, _ => RunFrame(request: frame => frame.WriteRecord()));

        RequestResult BetweenTicks(Npc only, Func<List<Npc>, RequestResult> work)
        {
            if (inFrame)
                return Failed(
                    "A query or a motor runs in the middle of a tick. Do it from a handler or Update."
                );
            workDepth++;
            bool wasShowing = Interpolator.IsShowing;
            Interpolator.Restore();
            try
            {
                Flush();
                ScheduleNewNpcs();
                if (only == null)
                    SaveIds.ClearCache();
                SaveIds.MarkCacheStale();
                List<Npc> npcs = only == null ? InEnableOrder() : new List<Npc> { only };
                // NpcBehaviour.Send can add an NPC before its OnEnable.
                npcs.RemoveAll(npc => npc.Behaviour == null || !npc.Behaviour.isActiveAndEnabled);
                Physics.SyncTransforms();
                RequestResult result = LoadedBundle == null ? default : work(npcs);
                return Failure == null ? result : Failed(Failure);
            }
            finally
            {
                FinishWork();
                if (wasShowing)
                    Interpolator.Show();
            }
        }

        /// <summary>Gives NPCs their first tick, of no length, so that there is something to save.</summary>
        void StartNow(List<Npc> newNpcs)
        {
            foreach (Phase phase in new[] { Phase.FixedUpdate, Phase.Update })
            {
                var due = new FastList<Npc>();
                newNpcs.FindAll(npc => npc.Scheduler == schedulers[(int)phase]).ForEach(due.Add);
                if (due.Count > 0)
                    RunFrame(phase, only: due);
            }
        }

        RequestResult SendRequest(Npc only, List<Npc> npcs, Action<WireWriter, int> write)
        {
            if (LoadedBundle == null)
                return default;
            RequestResult result = RunFrame(request: frame =>
            {
                LoadedBundle.Gatherer.WritePoses(npcs);
                if (only == null || only.Entity != null)
                    write(frame, only?.Handle ?? 0);
            });
            return only != null && only.Entity == null ? Failed($"{only} could not start.") : result;
        }

        static RequestResult Failed(string why) => new RequestResult { Error = why };
    }
}
