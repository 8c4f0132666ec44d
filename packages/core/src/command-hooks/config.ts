import { messageOf, type Plugin } from '@tongs/foundation';
import { readJsonFile } from '@tongs/foundation/files';
import { loadSettingsSchema, managedFlag, type Settings, type SettingsLayer } from '@tongs/foundation/settings';

const EVENTS = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PermissionRequest',
  'UserPromptSubmit',
  'SessionStart',
  'SessionEnd',
  'Stop',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'PostCompact',
  'Notification',
] as const;

export type HookEvent = (typeof EVENTS)[number];

export interface CommandHook {
  event: HookEvent;
  /** Whether it wants this tool, source or trigger. */
  matches(subject: string): boolean;
  command: string;
  /** With these, `command` is a program and no shell is involved. */
  args?: string[];
  /** A permission rule that the call must match. */
  if?: string;
  timeout?: number;
  async?: boolean;
  pluginRoot?: string;
  /** Of a project's hook: the folder that its file configures. */
  folder?: string;
}

type HookSettings = NonNullable<Settings['hooks']>;

/** The hooks of the settings and the plugins. Whatever cannot run is named in a warning. */
export async function collectHooks(
  layers: SettingsLayer[],
  plugins: Plugin[],
  warn: (text: string) => void,
): Promise<CommandHook[]> {
  if (managedFlag(layers, 'disableAllHooks')) return [];
  const managedOnly = managedFlag(layers, 'allowManagedHooksOnly');
  const hooks: CommandHook[] = layers
    .filter(({ owner }) => !managedOnly || owner === 'managed')
    .flatMap(({ settings, folder }) => flatten(settings.hooks ?? {}, warn).map((hook) => ({ ...hook, folder })));
  for (const { name, root, hooks: sources } of managedOnly ? [] : plugins) {
    for (const source of sources) {
      try {
        const data = typeof source === 'string' ? readJsonFile(source) : source;
        const events = await parseHooks((data as { hooks?: unknown } | undefined)?.hooks ?? data);
        hooks.push(...flatten(events, warn).map((hook) => ({ ...hook, pluginRoot: root })));
      } catch (error) {
        warn(`The hooks of the plugin "${name}" do not run. ${messageOf(error)}`);
      }
    }
  }
  return hooks;
}

async function parseHooks(hooks: unknown): Promise<HookSettings> {
  const parsed = (await loadSettingsSchema()).parseSettings({ hooks });
  if ('problems' in parsed) throw new Error(parsed.problems.join('; '));
  return parsed.settings.hooks ?? {};
}

function flatten(settings: HookSettings, warn: (text: string) => void): CommandHook[] {
  return Object.entries(settings).flatMap(([name, groups]) => {
    const event = EVENTS.find((known) => known.toLowerCase() === name.toLowerCase());
    if (!event) {
      if (groups.length) warn(`Hooks on "${name}" do not run. The events are ${EVENTS.join(', ')}.`);
      return [];
    }
    return groups.flatMap(({ matcher, hooks }) => {
      const matches = matcherOf(matcher, warn);
      return hooks.flatMap(({ type, command, ...rest }) => {
        if (type === 'command' && command) return [{ ...rest, event, matches, command }];
        warn(`A ${event} hook of type "${type}" does not run. Only "command" hooks do.`);
        return [];
      });
    });
  });
}

function matcherOf(matcher = '', warn: (text: string) => void): (subject: string) => boolean {
  if (['', '*'].includes(matcher.trim())) return () => true;
  if (/^[\w\s|,-]+$/.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim().toLowerCase());
    return (subject) => names.includes(subject.toLowerCase());
  }
  try {
    const pattern = new RegExp(matcher);
    return (subject) => pattern.test(subject);
  } catch (error) {
    // It may belong to a guard, which had better see too much than nothing.
    warn(`The hook matcher "${matcher}" matches everything until it is mended. ${messageOf(error)}`);
    return () => true;
  }
}
