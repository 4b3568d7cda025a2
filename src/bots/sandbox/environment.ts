// Which of the organiser's variables other people's bots get: only those that tools need.
import type { Variables } from '../build/tracked';
import { LANGUAGES } from '../languages';

const ANYWHERE = String.raw`PATH|HOME|LANG|LC_\w+|TZ|TMPDIR|(?:DY)?LD_LIBRARY_PATH|DEVELOPER_DIR`;
const ON_WINDOWS = String.raw`SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TE?MP|USERPROFILE|HOMEDRIVE|HOMEPATH|(?:LOCAL)?APPDATA|Program(?:Data|Files.*|W6432)|OS|PROCESSOR_\w+|NUMBER_OF_PROCESSORS|WINE\w+`;
const OF_RUNTIMES = String.raw`PYTHON(?:HOME|PATH|USERBASE|HASHSEED)|NODE_PATH|GEM_(?:HOME|PATH)|RUBYLIB|JAVA_HOME|DOTNET_ROOT|GOROOT`;
const OF_VERSION_MANAGERS = String.raw`(?:PYENV|RBENV)_(?:ROOT|VERSION)|ASDF_(?:DATA_)?DIR|(?:CARGO|RUSTUP)_HOME|RUSTUP_TOOLCHAIN`;
const NEEDED = new RegExp(`^(?:${[ANYWHERE, ON_WINDOWS, OF_RUNTIMES, OF_VERSION_MANAGERS].join('|')})$`, 'i');

/** A proxy's or a registry's address may have a password in it. */
const HAS_PASSWORD = /:\/\/[^/\s]*@/;
/** Go's pattern fits any name that starts so, such as GOOGLEKEY. */
const MAY_BE_SECRET = /TOKEN|KEY|SECRET|PASS|AUTH|CREDENTIAL/i;

function isForBuilds(name: string, value: string): boolean {
  return (
    LANGUAGES.some(({ toolVariables }) => toolVariables?.test(name)) &&
    !HAS_PASSWORD.test(value) &&
    !MAY_BE_SECRET.test(name)
  );
}

/** Each of our variables, or null in place of one that is kept from a bot as it plays, or from its build. */
export function bareVariables(use: 'play' | 'build'): Variables {
  return Object.fromEntries(
    Object.entries(process.env).map(([name, value = '']) => {
      const isGiven = NEEDED.test(name) || (use === 'build' && isForBuilds(name, value));
      return [name, isGiven ? value : null];
    }),
  );
}
