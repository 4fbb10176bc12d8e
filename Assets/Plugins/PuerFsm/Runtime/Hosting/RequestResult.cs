using System.Collections.Generic;

namespace PuerFsm.Hosting
{
    /// <summary>The script's answer to a Save, a Restore or a Record.</summary>
    struct RequestResult
    {
        public string Save;
        public List<Npc> Restored;
        public NpcValue Missing;
        public byte[] Recording;
        public string Error;
    }
}
