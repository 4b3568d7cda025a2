// Measures that run our code in their own process. They are bundled first, as the product is.
import { measureClashEngine } from './clash-engine';
import { measureBulk, measureConfined, measureLongMatch, measureScaling, measureWarm } from './programs';

export const BUNDLED = {
  measureBulk,
  measureConfined,
  measureLongMatch,
  measureScaling,
  measureWarm,
  measureClashEngine,
};

const [name, args] = JSON.parse(process.argv[2]!) as [keyof typeof BUNDLED, never[]];
void Promise.resolve((BUNDLED[name] as (...all: never[]) => unknown)(...args)).then((result) =>
  console.log(JSON.stringify(result)),
);
