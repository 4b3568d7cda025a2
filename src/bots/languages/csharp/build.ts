// C#, by `dotnet build`: the bot's own project, or one that is written for it. media/launchers/showdown.targets has
// every project list what it compiled.
import { cp, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { isBundle } from '../../../storage/bundle-mark';
import { filesIn, isFile, readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { removeScratch, requireScratch } from '../../../storage/scratch';
import type { Job, Outcome } from '../../build/job';
import type { Built } from '../../build/tracked';
import { compileUnits } from '../../build/units';
import { MachineTrouble } from '../../run/trouble';
import { filesNamed } from '../../source/named-files';
import { isOwnFile } from '../../source/own-files';
import { filesBelow, foldersUp, startsProgram } from '../../source/project';
import { MAX_SOURCE_BYTES, SourceFile } from '../../source/source-file';
import { captures } from '../dialect';

export const QUIET = {
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_NOLOGO: '1',
  DOTNET_CLI_UI_LANGUAGE: 'en',
  DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
};
const LACKING = /error (?:NU1301|NETSDK1045): .*?(?= \[|$)/m;
const SETTINGS = ['Directory.Build.props', 'Directory.Build.targets', 'global.json'];

/** As MSBuild reads a path, in XML or not. */
const escaped = (path: string): string =>
  path.replace(/[%$@;,'"*?&<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** `env` is for media/launchers/showdown-project.targets. */
async function build(job: Job, project: string, env: Record<string, string> = {}): Promise<Outcome> {
  const { tool, flags, extraFlags } = job.compilation;
  // It leaves folders behind in the temporary one.
  const scratch = requireScratch();
  const building = job.attempt(
    [
      ...[...tool, 'build', project, '-c', 'Release', '--disable-build-servers', '-v:q', '-clp:NoSummary'],
      ...[
        '--artifacts-path',
        join(job.out, 'artifacts'),
        '-p:UseAppHost=false',
        '-p:NuGetAudit=false',
        '-p:DebugType=portable',
      ],
      ...flags,
      ...extraFlags,
    ],
    {
      cwd: dirname(project),
      env: {
        ...QUIET,
        TMPDIR: scratch,
        ShowdownOut: job.out,
        ...env,
        CustomAfterMicrosoftCommonProps: shippedPath('media', 'launchers', 'showdown-project.targets'),
        CustomAfterMicrosoftCommonTargets: shippedPath('media', 'launchers', 'showdown.targets'),
      },
    },
  );
  const outcome = await building.finally(() => removeScratch(scratch));
  const lacking = !outcome.ok && LACKING.exec(outcome.stdout)?.[0];
  if (lacking) throw new MachineTrouble(`dotnet cannot get what ${job.file} needs: ${lacking}`);
  return outcome;
}

export function linesOf(path: string): string[] {
  return readText(path, MAX_SOURCE_BYTES).split(/\r?\n/).filter(Boolean);
}

async function ofLooseFiles(job: Job): Promise<Built> {
  const [major] = (await job.run([...job.compilation.tool, '--version'], { env: QUIET })).split('.');
  const project = join(job.out, 'bot.csproj');
  const { built } = await compileUnits(job, async (files) => {
    const sources = files.map(({ path }) => escaped(path)).join(';');
    // CS7022 says that another file's top-level statements would run in place of the bot's Main.
    await writeFile(
      project,
      `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net${major!}.0</TargetFramework>
    <ImplicitUsings>${isBundle(job.file) ? 'disable' : 'enable'}</ImplicitUsings>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <InvariantGlobalization>true</InvariantGlobalization>
    <EnableDefaultItems>false</EnableDefaultItems>
    <WarningsAsErrors>CS7022</WarningsAsErrors>
  </PropertyGroup>
  <ItemGroup><Compile Include="${sources}" /></ItemGroup>
</Project>`,
    );
    return build(job, project);
  });
  return built;
}

async function ofProject(job: Job, project: string): Promise<Built> {
  const outcome = await build(job, project, {
    // A project that says nothing is a library, which is of no matter to whoever only pastes its files.
    ShowdownProgram: startsProgram(SourceFile.read(job.file, 'csharp')) ? project : '',
    ShowdownBundles: filesBelow(dirname(project), ['.cs']).filter(isBundle).map(escaped).join(';'),
  });
  if (!outcome.ok) throw job.failure(outcome);
  const listed = (extension: string): string[] =>
    filesIn(job.out)
      .filter((path) => path.endsWith(extension))
      .flatMap(linesOf);
  const installed = [job.out, ...listed('.installed')];
  const inputs = listed('.inputs').filter((path) => isOwnFile(job.file, path, installed));
  if (!inputs.includes(job.file)) throw job.refusal(`${project} leaves this file out.`);
  return { inputs, watched: inputs.map((path) => dirname(path)) };
}

/** MSBuild takes any environment variable for a property, and does not list the files that a project imports. */
function withImports(read: readonly string[]): Required<Pick<Built, 'inputs' | 'variables'>> {
  const inputs = new Set(read);
  const variables: string[] = [];
  for (const path of inputs) {
    if (!/\.(?:csproj|props|targets)$/.test(path)) continue;
    const text = readText(path, MAX_SOURCE_BYTES);
    variables.push(...captures(text, /\$\((\w+)/g));
    const imported = captures(text, /<Import\s+Project="(?:\$\(\w+\))?([^"]+)"/g);
    for (const file of filesNamed(imported, [dirname(path)])) inputs.add(file);
  }
  return { inputs: [...inputs], variables };
}

export async function buildDotnet(job: Job): Promise<Built> {
  const above = foldersUp(dirname(job.file));
  const projects =
    (isBundle(job.file) ? [] : above)
      .map((folder) => filesIn(folder).filter((path) => path.endsWith('.csproj')))
      .find(({ length }) => length > 0) ?? [];
  if (projects.length > 1)
    throw job.refusal(
      `${projects.join(' and ')} could both be its project. Give it a "build" and a "command" in showdown.json.`,
    );
  const built = projects[0] ? await ofProject(job, projects[0]) : await ofLooseFiles(job);
  if (!isFile(join(job.out, 'program.txt'))) throw job.refusal('its project is a library, and no program.');
  const program = linesOf(join(job.out, 'program.txt')).at(-1)!;
  await cp(dirname(program), join(job.out, 'bin'), { recursive: true });
  await rm(join(job.out, 'artifacts'), { recursive: true, force: true });
  const settings = above.flatMap((folder) =>
    [`${parse(folder).base}.csproj`, ...SETTINGS].map((name) => join(folder, name)),
  );
  const read = [
    ...built.inputs,
    ...(projects[0] ? settings.filter((path) => !path.endsWith('.csproj') && isFile(path)) : []),
  ];
  const { inputs, variables } = withImports(read);
  return {
    ...built,
    inputs,
    variables,
    watched: [...built.watched!, ...settings],
    values: { main: [parse(program).base] },
  };
}
