// Checks a game's definition, and says what it offers.
import { parseStub } from '../../bots/starters/stub';
import type { Drill } from '../../core/drill';
import { type GameInfo, type GameRef, type Limits, MAX_LIMIT_MS, MAX_SEATS } from '../../core/game';
import { parseSetting, plainSetting, type Setting, type SettingValue } from '../../core/settings';
import { printable, shorten } from '../../core/text';
import { expect, expectFields, isObject, isWhole, within } from './game-error';

const USUAL_LIMITS = { startMs: 10_000, turnMs: 1000 };

const REQUIRED = ['setup', 'ask', 'play', 'outcome'];
const OPTIONAL = ['draw', 'text', 'caption', 'figures'];
const FIELDS = [
  'title',
  'seats',
  'settings',
  'limits',
  'builtins',
  'drills',
  'stub',
  'byHand',
  ...REQUIRED,
  ...OPTIONAL,
];
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u;

const isValue = (value: unknown): value is SettingValue =>
  typeof value === 'string' || Number.isFinite(value);

export function expectLimit(limit: unknown, name: string): asserts limit is number {
  expect(
    typeof limit === 'number' && limit >= 1 && limit <= MAX_LIMIT_MS,
    `${name} must be from 1 to ${MAX_LIMIT_MS}`,
    limit,
  );
}

function entriesOf(name: string, given: unknown = {}): [string, unknown][] {
  expect(isObject(given), `${name} must be an object`, given);
  for (const key of Object.keys(given)) expect(NAME.test(key), `a name in ${name} must be one word`, key);
  return Object.entries(given);
}

function seatsOf(seats: unknown): GameInfo['seats'] {
  const [least, most] = (Array.isArray(seats) && seats.length === 2 ? seats : [seats, seats]) as unknown[];
  expect(
    isWhole(least, 1, MAX_SEATS) && isWhole(most, least, MAX_SEATS),
    `seats must be a number or [least, most], within 1 to ${MAX_SEATS}`,
    seats,
  );
  return [least, most];
}

function limitsOf(given: unknown = {}): Limits {
  expect(isObject(given), 'limits must be an object', given);
  expectFields(given, Object.keys(USUAL_LIMITS), 'limits');
  const { startMs = USUAL_LIMITS.startMs, turnMs = USUAL_LIMITS.turnMs } = given;
  expectLimit(startMs, 'startMs');
  expectLimit(turnMs, 'turnMs');
  return { startMs, turnMs };
}

function settingOf([key, given]: [string, unknown]): Setting {
  const short =
    typeof given === 'boolean' ? { default: String(given), values: ['false', 'true'] } : { default: given };
  const {
    default: usual,
    title = key,
    min,
    max,
    values,
  }: Record<string, unknown> = isObject(given) ? given : short;
  expect(
    isValue(usual) && typeof title === 'string',
    `the setting ${key} needs a number or a text as its default`,
    given,
  );
  expect(
    values === undefined || (Array.isArray(values) && values.every(isValue)),
    `the values of ${key} must be a list of numbers or texts`,
    values,
  );
  const ranged = (min ?? max) !== undefined;
  expect(
    !ranged || (Number.isInteger(min) && Number.isInteger(max)),
    `min and max of ${key} must both be whole numbers`,
    given,
  );
  const setting = {
    ...plainSetting(key, usual),
    title,
    choices: values?.map((value) => ({ value, label: String(value), detail: '' })),
    range: ranged && !values ? { min: min as number, max: max as number } : undefined,
  };
  expect(parseSetting(setting, usual).ok, `the default of ${key} must be one of its values`, usual);
  return setting;
}

function builtinOf([name, given]: [string, unknown]): GameInfo['builtins'][number] {
  const { summary = '', play }: Record<string, unknown> = isObject(given) ? given : { play: given };
  expect(
    typeof play === 'function' && typeof summary === 'string',
    `the built-in bot ${name} must be a function, or { summary, play }`,
    given,
  );
  return { name, usage: '', summary };
}

type Known = Pick<GameInfo, 'seats' | 'settings' | 'builtins'>;

function opponentOf({ builtins }: Known, name: unknown = builtins[0]?.name): string | undefined {
  const known = builtins.find((bot) => bot.name === name);
  expect(name === undefined || known !== undefined, 'an opponent must be the name of a built-in bot', name);
  return known?.name;
}

function drillOf(given: unknown, game: Known): Drill {
  expect(isObject(given) && typeof given.title === 'string', 'a drill must be an object with a title', given);
  const { title, seats = game.seats[0], seat = 0 } = given;
  expect(isWhole(seats, ...game.seats), `a drill's seats must be as many as can play`, seats);
  expect(isWhole(seat, 0, seats - 1), `a drill's seat must be from 0 to ${seats - 1}`, seat);
  const settings = entriesOf("a drill's settings", given.settings).map(([key, value]) => {
    const setting = game.settings.find((one) => one.key === key);
    const parsed = setting && parseSetting(setting, String(value));
    expect(parsed?.ok === true, `a drill's settings must be the game's own`, { [key]: value });
    return [key, parsed.value] as const;
  });
  return {
    title,
    seats,
    seat,
    against: opponentOf(game, given.against),
    settings: Object.fromEntries(settings),
  };
}

function drillsOf(given: unknown, game: Known): Drill[] {
  const [least, most] = game.seats;
  const usual = [
    ...Array.from({ length: least }, (_, seat) => ({ title: `seat ${seat} of ${least}`, seat })),
    ...(most > least ? [{ title: `seat ${most - 1} of ${most}`, seat: most - 1, seats: most }] : []),
  ];
  const drills = given ?? usual;
  expect(Array.isArray(drills) && drills.length > 0, 'drills must be a list of one or more', given);
  return drills.map((drill) => drillOf(drill, game));
}

function stubOf(given: unknown): string | undefined {
  if (given === undefined) return undefined;
  expect(typeof given === 'string', 'stub must be a text', given);
  const parsed = parseStub(given);
  expect(
    parsed.ok,
    `stub must be in the syntax of CodinGame's stub.txt (${parsed.ok ? '' : parsed.error.replace(/\.$/, '')})`,
    given,
  );
  return given;
}

function byHandOf(given: unknown, game: Known): GameInfo['byHand'] {
  if (given === undefined) return undefined;
  expect(
    isObject(given) && typeof given.goal === 'string' && typeof given.moves === 'function',
    'byHand must be { goal, moves }',
    given,
  );
  return { goal: printable(given.goal), opponent: opponentOf(game, given.opponent) };
}

export function describeGame(definition: unknown, ref: GameRef): GameInfo {
  expect(isObject(definition), 'a game must be what defineGame({ … }) returns', definition);
  expectFields(definition, FIELDS, 'a game');
  const part = <T>(name: string, read: (given: unknown) => T): T =>
    within(name, {}, () => read(definition[name]));
  for (const name of [...REQUIRED, ...OPTIONAL.filter((one) => definition[one] !== undefined)])
    part(name, (given) => expect(typeof given === 'function', `${name} must be a function`, given));
  const title = part('title', (given = ref.id) => {
    expect(typeof given === 'string' && given.trim() !== '', 'title must be a text', given);
    return printable(shorten(given, 80));
  });
  const known = {
    seats: part('seats', seatsOf),
    settings: part('settings', (given) => entriesOf('settings', given).map(settingOf)),
    builtins: part('builtins', (given) => entriesOf('builtins', given).map(builtinOf)),
  };
  return {
    id: ref.id,
    file: ref.file,
    title,
    ...known,
    takesAnySetting: definition.settings === undefined,
    limits: part('limits', limitsOf),
    drills: part('drills', (given) => drillsOf(given, known)),
    stub: part('stub', stubOf),
    byHand: part('byHand', (given) => byHandOf(given, known)),
  };
}
