// C#: the files of the bot's project and of those that it refers to. media/bundlers/ShowdownBundler.cs asks the SDK's own
// compiler what each name means.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filesIn } from '../../../storage/files';
import { readAnswer } from '../../bundle/answer';
import type { Merged, Project } from '../../bundle/bundler';
import { linesOf, QUIET } from './build';

const HELPER = 'ShowdownBundler';
const ROSLYN = ['Microsoft.CodeAnalysis', 'Microsoft.CodeAnalysis.CSharp']
  .map((name) => `<Reference Include="$(MSBuildToolsPath)/Roslyn/bincore/${name}.dll" />`)
  .join('');

/** By kind, what media/launchers/showdown-project.targets has noted of one project. */
type Facts = (kind: string) => string[];

function factsIn(path: string): Facts {
  const lines = linesOf(path);
  return (kind) =>
    lines.filter((line) => line.startsWith(`${kind} `)).map((line) => line.slice(kind.length + 1));
}

function usingOf(fact: string): string {
  const [name = '', isStatic = '', alias] = fact.split('|');
  return `global using ${/true/i.test(isStatic) ? 'static ' : ''}${alias ? `${alias} = ` : ''}${name};\n`;
}

async function buildHelper(project: Project): Promise<string> {
  const { tool, scratch } = project.facts;
  const env = { ...QUIET, TMPDIR: scratch };
  const version = (await project.run([...tool, '--version'], { cwd: scratch, env })).trim();
  return project.helper(`${HELPER}.cs`, version, async (cwd) => {
    await writeFile(
      join(cwd, `${HELPER}.csproj`),
      `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net${version.split('.')[0]!}.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <TieredPGO>false</TieredPGO>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>${ROSLYN}</ItemGroup>
</Project>`,
    );
    const alone = ['-p:ImportDirectoryBuildProps=false', '-p:ImportDirectoryBuildTargets=false'];
    await project.run(
      [...tool, 'build', '-c', 'Release', '--disable-build-servers', '-v:q', '-o', 'out', ...alone],
      { cwd, env },
    );
  });
}

export async function bundleCSharp(project: Project): Promise<Merged> {
  const { tool, scratch, language } = project.facts;
  const build = project.facts.build!;
  const all = filesIn(build.folder)
    .filter((path) => path.endsWith('.facts'))
    .map(factsIn);
  // Each lists all that it refers to, directly or not, so those that list fewer come first.
  const projects = all
    .toSorted((a, b) => a('refers').length - b('refers').length)
    .map((facts) => {
      if (facts('checked').some((value) => /true/i.test(value)))
        project.warn('CheckForOverflowUnderflow is left out: CodinGame builds with settings of its own.');
      for (const path of facts('resource')) project.warn(`The resource ${project.nameOf(path)} is left out.`);
      const paths = facts('source').filter((path) => path in build.inputs);
      return {
        path: facts('project')[0],
        symbols: facts('symbols').flatMap((list) => list.split(/[;, ]+/).filter(Boolean)),
        refers: facts('refers'),
        usings: facts('using').map(usingOf).join(''),
        sources: paths.map((path) => ({ path, text: project.read(path) })),
      };
    });
  for (const path of Object.keys(build.inputs).filter((one) => one.endsWith('.dll')))
    project.leaveOut(`The library ${project.nameOf(path)}`);
  await writeFile(join(scratch, 'projects.json'), JSON.stringify(projects));
  const helper = join(await buildHelper(project), 'out', `${HELPER}.dll`);
  await project.run([...tool, helper], { cwd: scratch, env: language.env });
  return readAnswer(project);
}
