import { lines } from '../workspace';
import { cargo, type Cases, padding, SHRUNK } from './case';

const main = (...values: string[]) =>
  `fn main() { println!("${values.map(() => '{}').join(' ')}", ${values.join(', ')}); }\n`;

export const RUST_CASES: Cases = {
  "resolves a crate's name as it did, where a module has it too": {
    files: {
      'src/main.rs': lines(
        'use ::wren::wren;',
        'mod again { use wren::wren; pub fn word() -> u8 { wren::WORD } }',
        'mod plain { use wren::{self as bird, WORD}; pub fn word() -> u8 { wren::WORD + WORD + bird::WORD } }',
        'mod own { mod wren { pub const WORD: u8 = 7; } pub fn word() -> u8 { wren::WORD + ::wren::WORD } }',
        main('wren::WORD', 'again::word()', 'plain::word()', 'own::word()'),
      ),
      'src/lib.rs': 'pub const WORD: u8 = 1;\npub mod wren { pub const WORD: u8 = crate::WORD + 1; }',
      'Cargo.toml': cargo('wren'),
    },
    says: '2 2 3 8',
  },
  'follows extern crate, its renames and its macros, under cfg': {
    files: {
      'src/main.rs': lines(
        ...[
          '#![recursion_limit = "256"]',
          '#[macro_use]',
          'extern crate wren as bird;',
          'extern crate tools;',
        ],
        'mod deep { pub fn all() -> u8 { twice!(bird::plan::word().len() as u8) + tools::twice!(1) } }',
        main(
          'deep::all()',
          'outer!()',
          'env!("CARGO_PKG_VERSION")',
          'option_env!("NOT_SET_ANYWHERE").is_none()',
        ),
      ),
      'src/lib.rs': lines(
        ...[
          '#![no_std]',
          'pub extern crate alloc;',
          'extern crate self as me;',
          '#[macro_use] mod macros;',
          'pub mod plan;',
        ],
        ...[
          'pub const TWO: u8 = 2;',
          '/// Tests.',
          '#[cfg(test)]',
          'mod tests { #[macro_export] macro_rules! same { () => {}; } }',
        ],
        '#[cfg(target_os = "haiku")] mod rare { #[macro_export] macro_rules! rare { () => {}; } }',
      ),
      'src/macros.rs': lines(
        '#[macro_export] macro_rules! twice { ($x:expr) => { $x * $crate::TWO }; }',
        '#[macro_export(local_inner_macros)] macro_rules! outer { () => { twice!(4) & !(1) }; }',
      ),
      'src/plan.rs':
        'use alloc::string::String;\npub fn word() -> String { "a".repeat(twice!(me::TWO) as usize) }',
      'Cargo.toml': cargo('wren', '[dependencies]', 'tools = { path = "tools" }'),
      'tools/Cargo.toml': cargo('tools'),
      'tools/src/lib.rs': '#[macro_export] macro_rules! twice { ($x:expr) => { $x + 100 }; }',
    },
    says: '109 8 0.1.0 true',
    lacks: /same|Tests/,
  },
  "keeps what is a library's own from the program": {
    files: {
      'src/main.rs': `use wren::{Plan, Depth};\n${main('Plan.depth()')}`,
      'src/lib.rs': lines(
        'pub struct Plan;\nimpl Plan { pub(crate) fn depth(&self) -> u8 { 1 } }',
        'pub trait Depth { fn depth(&self) -> u8 { 2 } }\nimpl Depth for Plan {}',
      ),
      'Cargo.toml': cargo('wren'),
    },
    says: '2',
  },
  'stops at a variable that only this machine has': {
    files: { 'bot.rs': main('env!("PATH").is_empty()') },
    failure: /^bot\.rs needs the variable PATH to build/,
  },
  'stops at what a build script makes': {
    slow: true,
    files: {
      'src/main.rs': main('include_str!(concat!(env!("OUT_DIR"), "/name"))'),
      'build.rs':
        'fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/name", "Ann").unwrap(); }',
      'Cargo.toml': cargo('ann'),
    },
    warnings: [/^The build script of ann is left out/],
    failure: /^The file of include_str!.*OUT_DIR.* cannot be brought in/,
  },
  shrinks: {
    files: {
      'bot.rs': `${padding('//')}fn id<'a>(x: &'a str) -> &'a str { x }\n${main('id(r#"/* " // */"#)', '2 - -1', '(1, (2, 3)).1 .0', '1. < 2.')}`,
    },
    says: '/* " // */ 3 2 true',
    warnings: [SHRUNK],
  },
};
