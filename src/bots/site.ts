// CodinGame's terms, from pages/technical/languages.md of its Contribute-Help repository.

/** Of UTF-16, as a browser counts them. */
export const MAX_CHARACTERS = 100_000;

export const PYTHON_PACKAGES = ['numpy', 'pandas', 'scipy'];
export const CRATES = ['chrono', 'itertools', 'libc', 'rand', 'regex', 'time'];
export const C_LIBRARIES = ['m', 'pthread', 'dl', 'crypt'];
