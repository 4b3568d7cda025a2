import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SEVERITIES } from '../../../src/core/violation';
import { shippedPath } from '../../../src/storage/places';

describe('docs/violations.md', () => {
  const page = readFileSync(shippedPath('docs', 'violations.md'), 'utf8');
  const sections = new Map(
    [...page.matchAll(/^## ([a-z-]+)\n\n([^]*?)(?=^## |$(?![^]))/gm)].map(([, code, text]) => [code, text]),
  );

  it('has a section for every code, and for no other', () => {
    assert.deepEqual([...sections.keys()].sort(), Object.keys(SEVERITIES).sort());
  });

  it("gives each code's severity, cost, causes and fix", () => {
    const words = { error: 'Error', warning: 'Warning', info: 'Note' };
    for (const [code, severity] of Object.entries(SEVERITIES)) {
      assert.match(
        sections.get(code)!,
        new RegExp(`^\\*\\*${words[severity]}[^]*Cost:[^]*Usual causes:[^]*Fix:`),
        code,
      );
      assert.ok(page.includes(`[${code}](#${code})`), `The table lacks ${code}.`);
    }
  });
});
