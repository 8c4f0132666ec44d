import { loadSettingsSchema } from '@tongs/foundation/settings';
import type { Command } from 'commander';
import { printJson } from '../terminal/print.ts';
import { withExamples } from './listing.ts';

export function define(command: Command): void {
  withExamples(command, [
    'tongs schema > ~/.tongs/schema.json   # then add "$schema": "./schema.json" to settings.json',
  ]).action(async () => {
    const { settingsFileSchema } = await loadSettingsSchema();
    const schema = settingsFileSchema.toJSONSchema({
      target: 'draft-07',
      io: 'input',
      override({ jsonSchema }) {
        // tongs only warns of an unknown key, and an editor should mark it.
        if (jsonSchema.properties) jsonSchema.additionalProperties = false;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    });
    printJson({ title: 'tongs settings', ...schema }, 2);
  });
}
