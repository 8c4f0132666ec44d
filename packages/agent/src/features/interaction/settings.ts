import {
  type Choice,
  type HookContext,
  type ModelInfo,
  PERMISSION_MODES,
  type PermissionMode,
  type SlashResult,
  UserError,
} from '@tongs/foundation';
import { type Settings, saveUserSettings, type Workspace } from '@tongs/foundation/settings';
import { formatLimit, parseLimit } from './budget-text.ts';
import { MODE_CHOICES } from './modes.ts';

const THEMES = ['auto', 'dark', 'light'] as const;
const PERIODS = ['conversation', 'day', 'month'] as const;

export interface SettingsPorts {
  workspace: Pick<Workspace, 'home' | 'database' | 'settings' | 'layers'>;
  resolveModel(name: string): Promise<ModelInfo>;
  /** Resolves to the chosen model's name. */
  pickModel(): Promise<string | undefined>;
  setModel(model: ModelInfo): void;
  setMode(mode: PermissionMode): void;
}

interface Row {
  key: string;
  label: string;
  current(): string;
  stored(settings: Settings): unknown;
  ask(): Promise<string | undefined>;
  /** Throws on a bad value. `apply` is what a running agent needs beyond the changed settings. */
  parse(value: string): Promise<{ change(settings: Settings): void; apply?(): void }>;
}

function oneOf<Value extends string>(values: readonly Value[], text: string): Value {
  const found = values.find((value) => value.toLowerCase() === text.toLowerCase());
  if (!found) throw new UserError(`"${text}" is not one of: ${values.join(', ')}.`);
  return found;
}

function rowsOf({ scope, signal }: HookContext, ports: SettingsPorts): Row[] {
  const { settings: live } = ports.workspace;
  const choose = (title: string, choices: Choice[], initial: string): Promise<string | undefined> =>
    scope.ask({ kind: 'choice', title, choices, initial }, signal);
  const themes = THEMES.map((value) => ({ value, label: value }));
  return [
    {
      key: 'model',
      label: 'Provider and model',
      current: () => scope.model.name,
      stored: (settings) => settings.model,
      ask: ports.pickModel,
      async parse(name) {
        const model = await ports.resolveModel(name);
        return {
          change: (settings) => Object.assign(settings, { model: model.name }),
          apply: () => ports.setModel(model),
        };
      },
    },
    {
      key: 'mode',
      label: 'Permission mode',
      current: () => scope.mode,
      stored: (settings) => settings.permissions?.defaultMode,
      ask: () => choose('Permission mode', MODE_CHOICES, scope.mode),
      async parse(value) {
        const defaultMode = oneOf(PERMISSION_MODES, value);
        return {
          change: (settings) => Object.assign(settings, { permissions: { ...settings.permissions, defaultMode } }),
          apply: () => ports.setMode(defaultMode),
        };
      },
    },
    {
      key: 'theme',
      label: 'Theme',
      current: () => live.theme ?? 'auto',
      stored: (settings) => settings.theme,
      ask: () => choose('Theme', themes, live.theme ?? 'auto'),
      async parse(value) {
        const theme = oneOf(THEMES, value);
        return {
          change: (settings) => Object.assign(settings, { theme }),
          apply: () => scope.emit({ type: 'status', status: { theme } }),
        };
      },
    },
    ...PERIODS.map(
      (period): Row => ({
        key: `budget.${period}`,
        label: `Budget per ${period}`,
        current: () => formatLimit(live.budget?.[period]),
        stored: (settings) => settings.budget?.[period],
        ask() {
          const limit = live.budget?.[period];
          const title = `Budget per ${period}: $2.50, 500k tokens, or none`;
          return scope.ask({ kind: 'text', title, initial: limit && formatLimit(limit) }, signal);
        },
        async parse(value) {
          const limit = parseLimit(value);
          return { change: (settings) => Object.assign(settings, { budget: { ...settings.budget, [period]: limit } }) };
        },
      }),
    ),
  ];
}

/** The file is saved first, so that a change that cannot be kept does not take effect either. */
async function set(row: Row, value: string, { workspace }: SettingsPorts): Promise<string> {
  const { change, apply } = await row.parse(value);
  await saveUserSettings(workspace, change);
  change(workspace.settings);
  apply?.();
  const stronger = workspace.layers.findLast(({ owner, settings }) => owner !== 'user' && row.stored(settings));
  const caveat = stronger ? ` At the next start, ${stronger.path} wins in this project.` : '';
  return `${row.label}: ${row.current()}. Saved.${caveat}`;
}

/** `/settings` is a page that stays open until it is dismissed. `/settings KEY VALUE` asks nothing. */
export async function settingsCommand(args: string, context: HookContext, ports: SettingsPorts): Promise<SlashResult> {
  const { scope, signal } = context;
  const rows = rowsOf(context, ports);
  const rowOf = (name: string): Row => {
    const key = oneOf(
      rows.map((row) => row.key),
      name === 'budget' ? 'budget.conversation' : name,
    );
    return rows.find((row) => row.key === key) as Row;
  };
  const [key, ...words] = args.split(/\s+/).filter(Boolean);
  const named = key ? rowOf(key) : undefined;
  if (!words.length && !scope.attended) {
    const lines = (named ? [named] : rows).map((row) => `- \`${row.key}\`: ${row.current()}`);
    return { output: `${lines.join('\n')}\n\nChange one with \`/settings KEY VALUE\`.` };
  }
  if (named) {
    const value = words.join(' ') || (await named.ask())?.trim();
    return value ? { output: await set(named, value, ports) } : undefined;
  }

  for (let initial: string | undefined; ; ) {
    const choices = rows.map((row) => ({ value: row.key, label: row.label, detail: row.current() }));
    initial = await scope.ask({ kind: 'choice', title: 'Settings', choices, initial }, signal);
    if (!initial) return undefined;
    try {
      const row = rowOf(initial);
      const value = (await row.ask())?.trim();
      if (value) scope.emit({ type: 'notice', level: 'info', text: await set(row, value, ports) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      scope.emit({ type: 'notice', level: 'error', text: error.message });
    }
  }
}
