import type { Start } from '../build/start';
import type { Build, Variables } from '../build/tracked';
import type { ProgramOrigin } from '../find/origin';
import { languageCalled } from '../languages';
import type { Language } from '../languages/language';
import { hashesOf, type Manifest, NOT_INSPECTED } from './manifest';
import { withoutMachine } from './variables';

/** Those that a build read, and that are the bot's own business. */
export function variablesOf(build: Pick<Build, 'variables'> | undefined): Variables {
  return withoutMachine(build?.variables ?? {});
}

/** What showdown.json has changed of how its language is built and run. */
function changesTo({ id, tools, build, run, siteFlags }: Language): unknown[] {
  const usual = languageCalled(id);
  return [tools !== usual?.tools && tools, build, run !== usual?.run && run, siteFlags].filter(Boolean);
}

function launchOf(origin: ProgramOrigin, start: Start): Manifest['launch'] {
  const { env, build } = origin;
  const set = Object.entries(variablesOf(start.build)).filter(([, value]) => value !== null);
  const other = [...(build ? [build.words] : []), ...set.sort(), ...(start.build?.generated ?? [])];
  if (origin.kind === 'command')
    return { args: origin.words.filter((_, index) => index !== origin.script?.index), env, other };
  return {
    args: origin.args,
    env,
    flags: origin.language.flags,
    other: [...other, ...changesTo(origin.language)],
  };
}

/** All that is known of a bot before it has run. */
export function manifestOf(origin: ProgramOrigin, start: Start): Manifest {
  const { source, code, words, build } = start;
  return {
    main: source?.file ?? code[0] ?? words[0]!,
    sources:
      build?.inputs ?? hashesOf(Object.keys(source?.texts ?? {}).filter((path) => !code.includes(path))),
    code: hashesOf(code),
    launch: launchOf(origin, start),
    ...NOT_INSPECTED,
  };
}
