using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using NUnit.Framework;

namespace PuerFsm.HostTests
{
    public class PackageTests
    {
        // The stand-in is one assembly, with a folder for each module that a Unity project can leave out.
        [TestCase("Navigation", "com.unity.modules.ai")]
        [TestCase("Animation", "com.unity.modules.animation")]
        public void AUnityModuleIsDeclaredExactlyIfItIsUsed(string folder, string module)
        {
            var types =
                from file in Directory.GetFiles(Path.Combine(Repo.Root, "test", "host", "StandIn", folder))
                from match in Regex.Matches(
                    File.ReadAllText(file),
                    @"public [\w ]*?(?:class|struct|enum) (\w+)"
                )
                select match.Groups[1].Value;
            var declared = JsonNode.Parse(File.ReadAllText(Path.Combine(Repo.Package, "package.json")))[
                "dependencies"
            ];
            Assert.That(
                declared?[module] != null,
                Is.EqualTo(types.Intersect(UnityTypesUsed()).Any()),
                $"whether package.json depends on {module}"
            );
        }

        // scripts/module-check.mjs compiles the package without them.
        [Test]
        public void ThePackageForcesNoPhysicsModuleOnAProject() =>
            Assert.That(
                File.ReadAllText(Path.Combine(Repo.Package, "package.json")),
                Does.Not.Contain("modules.physics")
            );

        [Test]
        public void EveryAssemblyThatRunsOutsideABrowserHasAProject()
        {
            var defined = Directory
                .GetFiles(Repo.Package, "*.asmdef", SearchOption.AllDirectories)
                .Select(file => (string)JsonNode.Parse(File.ReadAllText(file))["name"])
                .Except(["PuerFsm.WebGL"]);
            var projects = Directory
                .GetFiles(Path.Combine(Repo.Root, "test", "host", "Package"), "PuerFsm*.csproj")
                .Select(Path.GetFileNameWithoutExtension);
            Assert.That(projects, Is.EquivalentTo(defined));
        }

        [Test]
        public void PuertsIsAmongTheEngines()
        {
            if (Engines.All().Count() == 1)
                Assert.Ignore($"PuerTS was skipped: its binaries are not in {Repo.PuertsDir} (PUERTS_DIR).");
            foreach (var kind in Engines.All())
            {
                using var engine = kind.Create();
                Assert.That(kind.Name, Does.StartWith(engine.Name));
            }
        }

        static List<string> UnityTypesUsed()
        {
            using var file = new PEReader(File.OpenRead(typeof(Scripting.IScriptEngine).Assembly.Location));
            var metadata = file.GetMetadataReader();
            return
            [
                .. from type in metadata.TypeReferences.Select(metadata.GetTypeReference)
                where metadata.GetString(type.Namespace).StartsWith("UnityEngine")
                select metadata.GetString(type.Name),
            ];
        }
    }
}
