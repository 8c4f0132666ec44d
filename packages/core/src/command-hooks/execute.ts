import { type AgentScope, messageOf } from '@tongs/foundation';
import { type Answer, readAnswer, readOutput } from './answer.ts';
import { type CommandPlace, runCommand } from './command.ts';
import type { CommandHook, HookEvent } from './config.ts';

const DEFAULT_SECONDS = { command: 600, http: 600, callback: 600, prompt: 30 };
/** Quitting waits for these. */
const ENDING_SECONDS: Partial<Record<HookEvent, number>> = { SessionEnd: 5, WorktreeRemove: 30 };
const MAX_SECONDS = 86_400;
const MAX_NAMED_CHARACTERS = 120;

export interface HookPlace<Scope = AgentScope> extends CommandPlace {
  mask(text: string): string;
  /** One request without tools. */
  askModel(
    question: { prompt: string; input: string; model?: string },
    scope: Scope,
    signal: AbortSignal,
  ): Promise<string>;
}

/** Runs one hook on `input`. Rejects only when `signal` fires. */
export async function executeHook<Scope extends Pick<AgentScope, 'tree' | 'cwd'>>(
  hook: CommandHook,
  input: Record<string, unknown>,
  scope: Scope,
  place: HookPlace<Scope>,
  signal: AbortSignal,
): Promise<Answer> {
  const { event, action } = hook;
  const name = `The ${event} hook \`${labelOf(hook).slice(0, MAX_NAMED_CHARACTERS)}\``;
  const seconds = hook.timeout ?? ENDING_SECONDS[event] ?? DEFAULT_SECONDS[action.type];
  const overrun = new AbortController();
  const timer = setTimeout(() => overrun.abort(), Math.min(seconds, MAX_SECONDS) * 1000);
  const until = AbortSignal.any([signal, overrun.signal]);
  // What leaves this machine holds no secret.
  const masked = (): string =>
    JSON.stringify(input, (_, value) => (typeof value === 'string' ? place.mask(value) : value));
  try {
    switch (action.type) {
      case 'command':
        return readAnswer(name, await runCommand({ ...hook, ...action }, input, scope, place, until));
      case 'http':
        return readOutput(name, await (await import('./http.ts')).post(action, masked(), place.env, until));
      case 'callback':
        return readOutput(name, JSON.stringify((await action.call(input, until)) ?? {}));
      case 'prompt':
        return verdictOf(name, await place.askModel({ ...action, input: masked() }, scope, until));
    }
  } catch (error) {
    signal.throwIfAborted();
    const failed = action.type === 'command' ? 'could not start' : 'failed';
    return {
      broken: `${name} ${overrun.signal.aborted ? `timed out after ${seconds} s` : `${failed}: ${messageOf(error)}`}.`,
    };
  } finally {
    clearTimeout(timer);
  }
}

function labelOf({ action }: CommandHook): string {
  if (action.type === 'command') return action.command;
  return action.type === 'http' ? new URL(action.url).host : action.type === 'prompt' ? action.prompt : 'callback';
}

/** A model can refuse a step, but its yes approves nothing. */
function verdictOf(name: string, reply: string): Answer {
  const { ok, reason } = JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1) || '{}');
  if (typeof ok !== 'boolean') throw new Error('the model gave no verdict');
  return ok ? {} : { block: typeof reason === 'string' && reason ? reason : `${name} blocked this.` };
}
