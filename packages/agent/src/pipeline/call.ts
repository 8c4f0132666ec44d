import type { AgentScope, HookContext, PreparedCall, Stop, ToolCall, ToolResult } from '@tongs/foundation';
import { Gate } from '@tongs/foundation/waiting';
import type { Permitted } from './approval.ts';

const GRACE_MS = 80;

export interface CallContext extends HookContext {
  /** The person typed the call themselves: it needs no permission, and its changes are theirs. */
  byUser?: boolean;
  /** They are at a terminal, and can type into it. */
  interactive?: boolean;
  /** The person's own check of the agent's work. It needs no approval, but runs the agent's code: confined, and undone. */
  isCheck?: boolean;
  /** The call is part of something else on the screen, so it gets no line of its own. */
  quiet?: boolean;
}

/** How the stages up to the verdict ended. */
export type Admission = Permitted | { error: unknown; stop?: Stop; prepared?: PreparedCall };

/** One tool call, from the moment that its arguments are known until it has a result. */
export class Call implements CallContext {
  /** The tool as the model called it, which its result must repeat. */
  readonly name: string;
  /** Out of the wrapper that reaches a deferred tool. Once prepared, it has the tool's own names and types. */
  real: ToolCall;
  readonly scope: AgentScope;
  readonly byUser?: boolean;
  readonly interactive?: boolean;
  readonly isCheck?: boolean;
  readonly quiet?: boolean;
  /** Takes what the person types for it. */
  input?: (text: string) => void;
  /** What goes on after a stop. */
  windingDown?: Promise<unknown>;
  title: string;
  /** Set if it was started ahead of its turn. */
  early: Permitted | undefined;
  /** Opens once every stage has let the call pass. Until then, its run shows nothing and asks nothing. */
  readonly passed = new Gate();
  /** Fired when the person sends the call to the background, where it goes on. */
  readonly background = new AbortController();
  readonly #stop = new AbortController();
  readonly #request: AbortSignal;
  readonly #running: Set<Call>;
  #run: { prepared: PreparedCall; result: Promise<ToolResult> } | undefined;

  /** It is among `running` until it ends. */
  constructor(
    name: string,
    real: ToolCall,
    { scope, signal, byUser, isCheck, interactive, quiet }: CallContext,
    running: Set<Call>,
  ) {
    this.name = name;
    this.real = real;
    this.scope = scope;
    this.byUser = byUser;
    this.interactive = interactive;
    this.isCheck = isCheck;
    this.quiet = quiet;
    this.title = real.name;
    this.#request = signal;
    this.#running = running.add(this);
    if (signal.aborted) this.cancel();
    signal.addEventListener('abort', this.cancel);
  }

  /** Fires when the call is cancelled or its request is stopped. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** What hooks are given. */
  get context(): HookContext {
    return { scope: this.scope, signal: this.signal };
  }

  readonly cancel = (): void => this.#stop.abort();

  /** Starts the work, unless that has been done for this very preparation. A hook that rewrites the call makes another. */
  run(prepared: PreparedCall, start: () => Promise<ToolResult>): Promise<ToolResult> {
    if (this.#run?.prepared !== prepared) {
      this.#run = { prepared, result: start() };
      // Nobody may ever ask for the result of an early start.
      this.#run.result.catch(() => {});
    }
    return this.#run.result;
  }

  /** An early start whose result was not wanted is stopped. */
  end(used?: PreparedCall): void {
    if (this.early && this.early.prepared !== used) this.cancel();
    this.#request.removeEventListener('abort', this.cancel);
    this.#running.delete(this);
  }
}

/** A stopped tool gets a moment to hand over its output so far. One that ignores the signal is left behind. */
export function untilStopped<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = (): unknown => setTimeout(() => reject(signal.reason), GRACE_MS);
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}
