// CodinGame's terms, from pages/technical/languages.md of its Contribute-Help repository.

/** Of UTF-16, as a browser counts them. */
export const MAX_CHARACTERS = 100_000;

export const SITE_MEMORY_MIB = 768;

export const PYTHON_PACKAGES = ['numpy', 'pandas', 'scipy'];
/** With their versions. */
export const CRATES: Readonly<Record<string, string>> = {
  chrono: '0.4.41',
  itertools: '0.14.0',
  libc: '0.2.175',
  rand: '0.9.2',
  regex: '1.11.2',
  time: '0.3.43',
};
export const C_LIBRARIES = ['m', 'pthread', 'dl', 'crypt'];
