// What must not be copied to anywhere that may be shared.
import { basename, relative } from 'node:path';
import { headOf } from '../../storage/files';
import { looksLikeProgram } from '../find/program-file';

const SECRET_FILES = [
  /^\.env(?:rc|[.-].*)?$|\.env$/,
  /^[._](?:netrc|npmrc|pypirc|pgpass|git-credentials)$/,
  /\.(?:pem|key|p12|pfx|jks|keystore|kdbx)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)/,
  /(?:^|[._-])(?:secrets?|credentials?|cookies?|passwords?|api_?keys?)(?:\.\w+)?$|[._-]token\.\w+$/,
];
const SECRET_FOLDERS = ['.ssh', '.aws', '.gnupg', '.git', 'secrets', '.secrets'];
const SECRET_WORD = /^(?:secrets?|credentials?|cookies?|passw(?:or)?ds?|apikeys?)$/;
/** `TOKEN_WEIGHT` is a constant of a game, and `GITHUB_TOKEN` is not. */
const SECRET_LAST_WORD = /^(?:token|key|auth)$/;
const SETTINGS_FILE = /^(.*?)(?:\.(?:txt|json|toml|ya?ml|ini|cfg|conf|pickle))?$/;

function isSecretName(name: string): boolean {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.some((word) => SECRET_WORD.test(word)) || SECRET_LAST_WORD.test(words.at(-1) ?? '');
}

/** Only the folders inside `project` count. */
export function isSecretFile(project: string, path: string): boolean {
  const folders = relative(project, path).toLowerCase().split(/[\\/]/);
  const file = folders.pop()!;
  if (folders.some((folder) => SECRET_FOLDERS.includes(folder))) return true;
  if (SECRET_FILES.some((pattern) => pattern.test(file))) return true;
  // A `token.py` is more likely a part of a parser.
  if (looksLikeProgram(path)) return false;
  return isSecretName(SETTINGS_FILE.exec(basename(path))![1]!) || headOf(path).includes('PRIVATE KEY-----');
}

/** A short number is a constant, whatever it is called, unless that is a password. */
function isSecret(name: string, value: unknown): boolean {
  return isSecretName(name) && (/passw/i.test(name) || !/^[-\d.]{1,6}$/.test(String(value)));
}

export function withoutSecrets<Value>(variables: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(variables).filter(([name, value]) => !isSecret(name, value)));
}

/** Drops such as `--token X`, `--api-key=X` and `TOKEN=X`. */
export function withoutSecretWords(words: readonly string[]): string[] {
  const takesSecret = (index: number): boolean => {
    const [option = '', value = '-'] = [words[index], words[index + 1]];
    return /^--?[\w-]+$/.test(option) && !value.startsWith('-') && isSecret(option, value);
  };
  return words.filter((word, index) => {
    const [, name, value] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    return !takesSecret(index) && !takesSecret(index - 1) && !(name !== undefined && isSecret(name, value));
  });
}
