// Writes the JSON Schema that gives showdown.json its completion. Run it with `npm run schema`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJSONSchema } from 'zod/mini';
import { configSchema } from '../src/bots/find/config-schema';

export const SCHEMA_FILE = join(__dirname, '..', 'media', 'showdown.schema.json');

export function schemaText(): string {
  const schema = toJSONSchema(configSchema(), {
    target: 'draft-7',
    io: 'input',
    // A number may be in quotes, and a name in any case.
    override({ jsonSchema }) {
      if (jsonSchema.type !== 'number' && jsonSchema.type !== 'integer' && !jsonSchema.enum) return;
      const exact = { ...jsonSchema };
      delete exact.description;
      const values = (exact.enum ?? [exact.const]).filter((value) => value !== undefined).map(String);
      const anyCase = values.map((value) =>
        value.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`),
      );
      for (const key of Object.keys(exact)) Reflect.deleteProperty(jsonSchema, key);
      jsonSchema.anyOf = [exact, { type: 'string', pattern: `^(${anyCase.join('|') || '\\d+'})$` }];
    },
  });
  // The last two are understood by VS Code's JSON support.
  return `${JSON.stringify({ title: 'showdown.json', ...schema, allowComments: true, allowTrailingCommas: true }, null, 2)}\n`;
}

if (require.main === module) writeFileSync(SCHEMA_FILE, schemaText());
