// The process that runs a user's game, so that nothing the game does can harm the one that times the bots.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { isMainThread, workerData } from 'node:worker_threads';
import { connect, type ParentFunctions, sendable } from '../bots/run/worker-channel';
import type { GameDefinition } from '../core/definition';
import type { BotFunction, GameCode } from '../core/game';
import { Random } from '../core/random';
import { messageOf } from '../core/result';
import { deriveSeed } from '../core/seed';
import type { Opening, Session } from '../core/session';
import { dated, definedBot, startDefined } from '../game-hosts/defined/defined-game';
import { describeGame } from '../game-hosts/defined/describe';
import { GameError } from '../game-hosts/defined/game-error';
import { guard, startGuard } from '../game-hosts/defined/guard';
import { AS_GLANCE, placedIn, runnerOf } from '../game-hosts/defined/modules';
import type { RulesFunctions } from '../game-hosts/defined/rules-process';

/** A match or a built-in bot. Each has a `Math.random` of its own, so that one seed gives one match. */
interface Instance<Kind> {
  it: Kind;
  random: () => number;
}

function seeded(seed: bigint): () => number {
  const random = new Random(deriveSeed(seed, 'Math.random'));
  return () => random.nextDouble();
}

function serveRules(): void {
  let code: GameCode;
  let define: () => GameDefinition;
  /** Says when an error in the call that is running came. */
  let date = (error: GameError): GameError => error;
  const matches = new Map<number, Instance<{ session: Session; opening: Opening; turn: number }>>();
  const bots = new Map<number, Instance<BotFunction>>();

  const fail = (message: string, cause: unknown): void =>
    void parent.fail.asEvent(sendable(placedIn(code, date(new GameError(message, { cause })))));
  const guarded = startGuard(__filename, (why, at) =>
    fail(`the game ${why}. Look for a loop that never ends.`, at),
  );
  const run = <T>(random: () => number, call: () => T): T => {
    Math.random = random;
    try {
      return guarded(call);
    } catch (error) {
      throw error instanceof GameError ? placedIn(code, error) : error;
    } finally {
      date = (error) => error;
    }
  };
  const instanceOf = <Kind>(
    all: Map<number, Instance<Kind>>,
    id: number,
    seed: bigint,
    make: () => Kind,
  ): Instance<Kind> => {
    if (!all.has(id)) {
      const random = seeded(seed);
      all.set(id, { random, it: run(random, make) });
    }
    return all.get(id)!;
  };

  const functions: RulesFunctions = {
    load(given) {
      code = given;
      define = runnerOf(code) as () => GameDefinition;
      return run(seeded(0n), () => describeGame(define(), code));
    },
    step(id, replies, opening) {
      const { it: match, random } = instanceOf(matches, id, opening?.seed ?? 0n, () => ({
        session: startDefined(define(), opening!),
        opening: opening!,
        turn: 0,
      }));
      const turn = match.turn++;
      date = (error) => dated(error, match.opening, turn, replies);
      return run(random, () => match.session.step(replies));
    },
    answer(id, input, name, seed) {
      const { it: bot, random } = instanceOf(bots, id, seed, () => definedBot(define(), name, seed));
      return run(random, () => bot(input));
    },
    close(id) {
      matches.delete(id);
      bots.delete(id);
    },
  };
  const parent = connect<ParentFunctions>(process, functions);

  const exit = process.exit.bind(process);
  process.exit = () => {
    throw new Error('process.exit would end every match. Give an outcome instead');
  };
  process.on('uncaughtException', (error) =>
    fail(`the game threw ${messageOf(error)}, outside any call of ours.`, error),
  );
  // Ctrl-C reaches the whole process group. It is the parent that decides what follows.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => exit());
}

async function serveGlance(): Promise<void> {
  const [line] = (await once(createInterface(process.stdin), 'line')) as [string];
  const code = JSON.parse(line) as GameCode;
  const info = describeGame(runnerOf(code)(), code);
  process.stdout.write(`\n${JSON.stringify(info)}`, () => process.exit());
}

// A game's own frames may lie under many of a library's.
Error.stackTraceLimit = 100;
if (!isMainThread) guard(workerData as Int32Array);
else if (process.argv.includes(AS_GLANCE)) void serveGlance();
else serveRules();
