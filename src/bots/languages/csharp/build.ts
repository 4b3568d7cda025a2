// C#, by `dotnet build`: the bot's own project, or one that is written for it. media/launchers/showdown.targets has
// every project list what it compiled.
import { cp, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { filesIn, isFile, readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { MachineTrouble } from '../../run/trouble';
import { foldersUp } from '../../source/project';
import { isInside, isOwnFile, MAX_SOURCE_BYTES } from '../../source/source-file';
import type { Job, Outcome } from '../../build/job';
import type { Built } from '../../build/tracked';
import { compileUnits } from '../../build/units';

const QUIET = {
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

async function build(job: Job, project: string): Promise<Outcome> {
  const { tool, flags, extraFlags } = job.compilation;
  const outcome = await job.attempt(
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
        ShowdownOut: job.out,
        CustomAfterMicrosoftCommonTargets: shippedPath('media', 'launchers', 'showdown.targets'),
      },
    },
  );
  const lacking = !outcome.ok && LACKING.exec(outcome.stdout)?.[0];
  if (lacking) throw new MachineTrouble(`dotnet cannot get what ${job.file} needs: ${lacking}`);
  return outcome;
}

function linesOf(path: string): string[] {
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
    <ImplicitUsings>enable</ImplicitUsings>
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
  const outcome = await build(job, project);
  if (!outcome.ok) throw job.failure(outcome);
  const inputs = filesIn(job.out)
    .filter((path) => path.endsWith('.inputs'))
    .flatMap(linesOf)
    .filter((path) => !isInside(job.out, path) && isOwnFile(job.file, path));
  if (!inputs.includes(job.file)) throw job.refusal(`${project} leaves this file out.`);
  return { inputs, watched: inputs.map((path) => dirname(path)) };
}

export async function buildDotnet(job: Job): Promise<Built> {
  const above = foldersUp(dirname(job.file));
  const projects =
    above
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
  return { ...built, watched: [...built.watched!, ...settings], values: { main: [parse(program).base] } };
}
