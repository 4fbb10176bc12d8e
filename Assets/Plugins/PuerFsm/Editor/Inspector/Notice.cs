using System;
using System.Collections.Generic;
using System.Linq;

namespace PuerFsm.Editor
{
    enum Severity
    {
        Info,
        Warning,

        /// <summary>It will not start, or not work.</summary>
        Error,
    }

    /// <summary>A message in the Inspector, with the buttons that fix the problem.</summary>
    sealed class Notice
    {
        public readonly Severity Severity;
        public readonly string Text;

        /// <summary>Each is a button. Fixes that have an option share a drop-down button with their label.</summary>
        public readonly List<(string label, string option, Action run)> Fixes =
            new List<(string, string, Action)>();

        /// <summary>The param that it is about, or null.</summary>
        public readonly ParamInfo Param;

        public Notice(Severity severity, string text, ParamInfo param = null) =>
            (Severity, Text, Param) = (severity, text, param);

        public Notice With(string label, Action fix, string option = null)
        {
            Fixes.Add((label, option, fix));
            return this;
        }

        /// <summary>
        /// Merges equal notices of several NPCs into one, whose fixes apply to them all. The most severe come
        /// first.
        /// </summary>
        public static List<Notice> Merge(IEnumerable<Notice> notices) =>
            notices
                .GroupBy(notice => notice.Text)
                .Select(same =>
                    same.SelectMany(notice => notice.Fixes)
                        .GroupBy(fix => (fix.label, fix.option), fix => fix.run)
                        .Aggregate(
                            new Notice(same.First().Severity, same.Key, same.First().Param),
                            (merged, runs) =>
                                merged.With(
                                    runs.Key.label,
                                    runs.Aggregate((all, run) => all + run),
                                    runs.Key.option
                                )
                        )
                )
                .OrderByDescending(notice => notice.Severity)
                .ToList();
    }
}
