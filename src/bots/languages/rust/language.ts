import { type Language, NATIVE } from '../language';

export const RUST: Language = {
  id: 'rust',
  title: 'Rust',
  debugger: 'native',
  extensions: ['.rs'],
  dialect: 'rust',
  tools: [['rustc']],
  version: ['--version'],
  install: 'Get it from https://rustup.rs.',
  flags: ['-O', '--edition=2021', '-Cdebuginfo=1'],
  env: { RUST_BACKTRACE: '1' },
  manifest: 'Cargo\\.toml',
  // Its builder knows what that takes, with Cargo and without.
  purposes: { debug: [] },
  isBuilt: true,
  toolVariables: /^(?:RUSTC|RUSTUP_|CARGO_|LIBRARY_PATH$)/,
  run: NATIVE,
  bundle: { language: 'rust', comment: '//', extension: '.rs' },
};
