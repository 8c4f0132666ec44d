import { basename, dirname } from 'node:path';
import { type FileHooks, type HookCallback, messageOf, type Plugin } from '@tongs/foundation';
import { readJsonFile } from '@tongs/foundation/files';
import { matchesWildcard } from '@tongs/foundation/permissions';
import {
  managedFlag,
  mergeSettings,
  onlyFromPlugins,
  parseHooks,
  type Settings,
  type SettingsLayer,
} from '@tongs/foundation/settings';

const EVENTS = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PermissionRequest',
  'PermissionDenied',
  'UserPromptSubmit',
  'SessionStart',
  'SessionEnd',
  'Stop',
  'StopFailure',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'PostCompact',
  'Notification',
  'PostModelSwitch',
  'WorktreeCreate',
  'WorktreeRemove',
] as const;

export type HookEvent = (typeof EVENTS)[number];

export type Action =
  /** With `args`, `command` is a program and no shell is involved. */
  | { type: 'command'; command: string; args?: string[] }
  | { type: 'http'; url: string; headers?: Record<string, string>; allowedEnvVars?: string[] }
  | { type: 'prompt'; prompt: string; model?: string }
  | { type: 'callback'; call: HookCallback['call'] };

export interface CommandHook {
  event: HookEvent;
  /** Whether it wants this tool, source or trigger. */
  matches(subject: string): boolean;
  action: Action;
  /** A permission rule that the call must match. */
  if?: string;
  timeout?: number;
  async?: boolean;
  once?: boolean;
  pluginRoot?: string;
  /** Of a project's hook: the folder that its file configures. */
  folder?: string;
  /** The id of the only agent that it runs for. */
  agent?: string;
}

type HookSettings = NonNullable<Settings['hooks']>;
type Warn = (text: string) => void;

const isClaudes = ({ path }: SettingsLayer): boolean => basename(dirname(path)) === '.claude';

/** Whether the hooks of a layer run, or without one, those of plugins, skills and agents. */
function runs(layers: SettingsLayer[], layer?: SettingsLayer): boolean {
  if (managedFlag(layers, 'disableAllHooks')) return false;
  if (layer?.owner === 'managed') return true;
  if (layer && onlyFromPlugins(mergeSettings(layers), 'hooks')) return false;
  // A switch in Claude Code's file was not meant for the guards in tongs's own.
  const deciding = layers.filter((other) => !layer || isClaudes(layer) || !isClaudes(other));
  return !managedFlag(layers, 'allowManagedHooksOnly') && !mergeSettings(deciding).disableAllHooks;
}

/** Holds `http` hooks to the administrator's lists. */
function permitted(hooks: CommandHook[], layers: SettingsLayer[], warn: Warn): CommandHook[] {
  const { allowedHttpHookUrls: urls = ['*'], httpHookAllowedEnvVars: names } = mergeSettings(layers);
  return hooks.flatMap((hook) => {
    const { action } = hook;
    if (action.type !== 'http') return hook;
    const allowedEnvVars = action.allowedEnvVars?.filter((name) => names?.includes(name) ?? true);
    if (urls.some((url) => matchesWildcard(url, action.url))) return { ...hook, action: { ...action, allowedEnvVars } };
    warn(`The managed settings do not allow the ${hook.event} hook to ${new URL(action.url).host}.`);
    return [];
  });
}

/** The hooks of the settings, the plugins and the caller. Whatever cannot run is named in a warning. */
export async function collectHooks(
  layers: SettingsLayer[],
  plugins: Plugin[],
  callbacks: HookCallback[],
  warn: Warn,
): Promise<CommandHook[]> {
  const hooks: CommandHook[] = layers
    .filter((layer) => runs(layers, layer))
    .flatMap(({ settings, folder }) => flatten(settings.hooks ?? {}, warn).map((hook) => ({ ...hook, folder })));
  for (const { name, root, hooks: sources } of runs(layers) ? plugins : []) {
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
  for (const { event: name, matcher, timeout, call } of callbacks) {
    const event = eventOf(name, warn);
    if (event) hooks.push({ event, matches: matcherOf(matcher, warn), timeout, action: { type: 'callback', call } });
  }
  return permitted(hooks, layers, warn);
}

/** Those of a skill's or an agent's front matter. */
export async function hooksOfFile(
  { hooks, pluginRoot, agent }: FileHooks,
  layers: SettingsLayer[],
  warn: Warn,
): Promise<CommandHook[]> {
  if (!runs(layers)) return [];
  return permitted(flatten(await parseHooks(hooks), warn), layers, warn).flatMap((hook) => {
    const own = { ...hook, pluginRoot, agent };
    // An agent's file cannot know whether it will run as a sub-agent.
    return agent && hook.event === 'Stop'
      ? [own, { ...own, event: 'SubagentStop' as const, matches: () => true }]
      : own;
  });
}

function eventOf(name: string, warn: Warn): HookEvent | undefined {
  const event = EVENTS.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!event) warn(`Hooks on "${name}" do not run. The events are ${EVENTS.join(', ')}.`);
  return event;
}

function flatten(settings: HookSettings, warn: Warn): CommandHook[] {
  return Object.entries(settings).flatMap(([name, groups]) => {
    const event = groups.length ? eventOf(name, warn) : undefined;
    if (!event) return [];
    return groups.flatMap(({ matcher, hooks }) => {
      const matches = matcherOf(matcher, warn);
      return hooks.flatMap(({ if: rule, timeout, async, once, ...action }) => {
        // The schema has seen to the fields of each type.
        if (['command', 'http', 'prompt'].includes(action.type))
          return [{ event, matches, if: rule, timeout, async, once, action: action as Action }];
        warn(`A ${event} hook of type "${action.type}" does not run. The types are command, http and prompt.`);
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
