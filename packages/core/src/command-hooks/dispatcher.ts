import { type AgentScope, type HookContext, ownToolName, type Permissions, type ToolCall } from '@tongs/foundation';
import { type Answer, mergeAnswers } from './answer.ts';
import type { CommandHook, HookEvent } from './config.ts';
import { executeHook, type HookPlace } from './execute.ts';
import { requestOf, standInsFor, type ToolView, viewOf } from './tool-views.ts';
import { Transcripts } from './transcript.ts';

const BACKGROUND_GRACE_MS = 2000;

export interface HookPorts extends HookPlace {
  permissions: Pick<Permissions, 'matches'>;
}

type Fields = Record<string, unknown>;

/** Runs the hooks of an event together, shows their warnings and merges their answers. */
export class HookDispatcher {
  #hooks: CommandHook[];
  readonly #ports: HookPorts;
  readonly #transcripts: Transcripts;
  readonly #background = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(hooks: CommandHook[], ports: HookPorts) {
    this.#hooks = hooks;
    this.#ports = ports;
    this.#transcripts = new Transcripts(ports.home);
  }

  add(hooks: CommandHook[]): void {
    this.#hooks.push(...hooks);
  }

  /** `subject` is what matchers are tried on. An event without one ignores them. */
  async fire(event: HookEvent, fields: Fields, context: HookContext, subject?: string): Promise<Answer> {
    const hooks = this.#on(event, context.scope).filter((hook) => subject === undefined || hook.matches(subject));
    return mergeAnswers(await Promise.all(distinct(hooks).map((hook) => this.#run(hook, fields, context))));
  }

  /** Nothing waits for it, but closing. */
  fireInBackground(event: HookEvent, fields: Fields, scope: AgentScope, subject?: string): void {
    this.#keep(this.fire(event, fields, { scope, signal: this.#closing.signal }, subject));
  }

  async fireForTool(
    event: HookEvent,
    call: ToolCall,
    context: HookContext,
    more: (view: ToolView) => Fields = () => ({}),
  ): Promise<Answer> {
    const hooks = this.#on(event, context.scope);
    if (!hooks.length) return {};
    const { scope } = context;
    const real = viewOf(call, scope.cwd);
    const run = async (view: ToolView, candidates: CommandHook[]): Promise<Answer[]> => {
      const wanted = await Promise.all(
        candidates.map(
          (hook) =>
            named(hook, view) &&
            (!hook.if || this.#ports.permissions.matches(hook.if, requestOf(view, scope.cwd), scope)),
        ),
      );
      const fields = { ...view, tool_use_id: call.id, ...more(view) };
      return Promise.all(
        distinct(candidates.filter((_, i) => wanted[i])).map((hook) => this.#run(hook, fields, context)),
      );
    };
    const standIns = standInsFor(call, scope.cwd);
    // A hook that wants a stand-in gets that alone, and cannot rewrite the real call through it.
    const direct = hooks.filter((hook) => !standIns.some((view) => named(hook, view)));
    const answers = await run(real, direct);
    for (const view of standIns) {
      for (const { updatedInput, allow: _, ...answer } of await run(view, hooks)) {
        const ask = updatedInput && `A ${event} hook wants to change this call, which it cannot do for ${call.name}.`;
        answers.push({ ...answer, ask: answer.ask ?? ask });
      }
    }
    return mergeAnswers(answers);
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.#closing.abort(), BACKGROUND_GRACE_MS);
    await Promise.all(this.#background);
    clearTimeout(timer);
    this.#transcripts.remove();
  }

  #on(event: HookEvent, { definition }: AgentScope): CommandHook[] {
    return this.#hooks.filter((hook) => hook.event === event && (hook.agent ?? definition.id) === definition.id);
  }

  async #run(hook: CommandHook, fields: Fields, { scope, signal }: HookContext): Promise<Answer> {
    if (hook.once) this.#hooks = this.#hooks.filter((other) => other !== hook);
    const input = {
      session_id: scope.sessionId,
      transcript_path: this.#transcripts.pathOf(scope.conversation),
      cwd: scope.cwd,
      permission_mode: scope.mode,
      hook_event_name: hook.event,
      ...(scope.parent && { agent_id: scope.id, agent_type: scope.definition.id }),
      ...fields,
    };
    const execute = async (until: AbortSignal): Promise<Answer> => {
      const answer = await executeHook(hook, input, scope, this.#ports, until);
      for (const key of ['broken', 'warning', 'stop', 'block'] as const) answer[key] &&= this.#ports.mask(answer[key]);
      for (const text of [answer.broken, answer.warning])
        if (text) scope.emit({ type: 'notice', level: 'warning', text });
      return answer;
    };
    if (!hook.async) return execute(signal);
    this.#keep(execute(this.#closing.signal).then(({ context }) => context && scope.note(context)));
    return {};
  }

  #keep(work: Promise<unknown>): void {
    // It rejects only when closing ends it.
    const kept = work.catch(() => {}).finally(() => this.#background.delete(kept));
    this.#background.add(kept);
  }
}

/** A matcher may spell a tool either way, or use Claude Code's earlier name for it. */
function named(hook: CommandHook, { tool_name }: ToolView): boolean {
  return [tool_name, ownToolName(tool_name), ...(tool_name === 'Agent' ? ['Task'] : [])].some(hook.matches);
}

/** A command that several files or matchers name runs once, unless it means another thing in each one's folder. */
export function distinct(hooks: CommandHook[]): CommandHook[] {
  const top = hooks.find(({ folder }) => folder)?.folder;
  const keyOf = ({ action, pluginRoot, folder = top }: CommandHook): unknown =>
    action.type === 'callback' ? action : JSON.stringify([action, pluginRoot, folder]);
  return [...new Map(hooks.map((hook) => [keyOf(hook), hook])).values()];
}
