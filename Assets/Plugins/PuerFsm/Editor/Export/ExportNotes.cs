using System.Collections.Generic;
using System.Linq;

namespace PuerFsm.Editor.Export
{
    /// <summary>What the test world will have differently, with one line for all the objects that share a cause.</summary>
    sealed class ExportNotes
    {
        readonly List<(string note, string subject)> notes = new List<(string, string)>();

        public IEnumerable<string> Lines =>
            from each in notes.Distinct()
            group each.subject by each.note into subjects
            let others = subjects.Count() - 1
            select subjects.First() == null
                ? subjects.Key
                : $"\"{subjects.First()}\"{(others > 0 ? $" and {others} more" : "")}: {subjects.Key}";

        public void Add(string note, string subject = null) => notes.Add((note, subject));
    }
}
