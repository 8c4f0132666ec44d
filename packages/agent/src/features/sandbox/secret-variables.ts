import type { RenderText, Secrets } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { OpenPart } from '@tongs/task/sandbox';

/** Keeps the secrets of the user's shell from confined commands. What a setting gives to commands, they get. */
export function secretVariables(
  { env, settings }: Pick<Workspace, 'env' | 'settings'>,
  secrets: Secrets,
  text: RenderText,
): OpenPart {
  return () => {
    const given = ['PATH', 'HOME', ...(settings.passEnv ?? []), ...Object.keys(settings.env ?? {})];
    const names = Object.entries(env).flatMap(([name, value = '']) =>
      given.includes(name) || secrets.maskKnown(value) === value ? [] : name,
    );
    const withheld = Object.fromEntries(names.map((name) => [name, undefined]));
    const untold = new Set(names);
    return {
      prepare(spec) {
        const explain = (words: string | Buffer): void => {
          for (const name of untold)
            if (words.includes(name) && untold.delete(name))
              spec.onNotice?.(text('reminders/sandbox-variable', { name }));
        };
        explain(spec.command);
        return { env: withheld, output: explain };
      },
    };
  };
}
