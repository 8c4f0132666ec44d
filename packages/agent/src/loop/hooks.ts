import {
  type AgentHook,
  type Block,
  type Extension,
  type HookContext,
  type HookPoints,
  type HookResult,
  messageOf,
  type Stop,
} from '@tongs/foundation';

export interface Hooked<Value> {
  value: Value;
  /** Set by the first hook that blocked or stopped. Later hooks did not run. */
  halt?: (Block | Stop) & { by: string };
}

export type RunHooks = <Point extends keyof HookPoints>(
  point: Point,
  value: HookPoints[Point],
  context: HookContext,
) => Promise<Hooked<HookPoints[Point]>>;

/** A hook that an earlier one adds to its extension is found too. */
function* hooksAt(point: keyof HookPoints, extensions: readonly Extension[]): Iterable<AgentHook> {
  for (const { hooks } of extensions) if (hooks) for (const hook of hooks) if (hook[point]) yield hook;
}

/** Runs the hooks of a point in order, each on the value that the one before left. */
export function hookRunner(extensions: readonly Extension[]): RunHooks {
  return async <Point extends keyof HookPoints>(point: Point, initial: HookPoints[Point], context: HookContext) => {
    type Value = HookPoints[Point];
    type Hook = (value: Value, context: HookContext) => HookResult<Value> | Promise<HookResult<Value>>;
    let value = initial;
    for (const hook of hooksAt(point, extensions)) {
      try {
        const answer = (hook[point] as Hook).call(hook, value, context);
        // Most hooks have nothing to say, and need no wait.
        const result = answer && (await answer);
        if (result?.action === 'modify') value = result.value;
        else if (result) return { value, halt: { ...result, by: hook.name } };
      } catch (error) {
        const reason = `The hook "${hook.name}" failed: ${messageOf(error)}`;
        // A guard that broke has approved nothing.
        if (point === 'beforeTool') return { value, halt: { action: 'block', reason, by: hook.name } };
        if (!context.signal.aborted) context.scope.emit({ type: 'notice', level: 'warning', text: reason });
      }
    }
    return { value };
  };
}
