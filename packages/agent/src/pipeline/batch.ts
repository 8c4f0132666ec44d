import type { HookContext, Stop, ToolCall } from '@tongs/foundation';
import type { Call } from './call.ts';
import type { CallOutcome, ToolPipeline } from './pipeline.ts';

interface BatchPorts {
  log(outcome: CallOutcome): void;
  /** Waits while the person has paused. */
  hold(): Promise<void>;
}

const keyOf = (call: ToolCall): string => JSON.stringify([call.id, call.name, call.input]);

/** The calls of one reply. Read-only ones run together, the others in order. */
export class ToolBatch {
  readonly #pipeline: ToolPipeline;
  readonly #context: HookContext;
  readonly #ports: BatchPorts;
  /** The calls that were started while the reply streamed, until their turn comes. */
  readonly #early = new Map<string, Call>();
  #onlyReadsSoFar = Promise.resolve(true);

  constructor(pipeline: ToolPipeline, context: HookContext, ports: BatchPorts) {
    this.#pipeline = pipeline;
    this.#context = context;
    this.#ports = ports;
  }

  /** Starts a permitted read while the reply still streams, unless an earlier call could change what it sees. */
  offer(asked: ToolCall): void {
    this.#onlyReadsSoFar = this.#onlyReadsSoFar.then((onlyReads) => {
      if (!onlyReads || this.#early.has(keyOf(asked))) return onlyReads;
      const call = this.#pipeline.open(asked, this.#context);
      this.#early.set(keyOf(asked), call);
      return this.#pipeline.startEarly(call);
    });
  }

  /** Logs a result for every call as it finishes. With a `refusal`, none runs. Returns a hook's wish to stop. */
  async run(calls: ToolCall[], refusal?: string): Promise<Stop | undefined> {
    await this.#onlyReadsSoFar;
    const running: Promise<void>[] = [];
    let stop: Stop | undefined;
    try {
      for (const asked of calls) {
        await this.#ports.hold();
        const call = this.#takeEarly(asked) ?? this.#pipeline.open(asked, this.#context);
        const admission = await this.#pipeline.admit(call, refusal ?? stop?.reason);
        const readOnly = 'error' in admission ? !admission.stop : admission.verdict.readOnly;
        if (!readOnly) await Promise.all([this.discard(), ...running]);
        const finished = this.#pipeline.finish(call, admission).then((outcome) => {
          stop ??= outcome.stop;
          this.#ports.log(outcome);
        });
        // A failure surfaces below; until then it must not count as unhandled.
        finished.catch(() => {});
        running.push(finished);
        if (!readOnly) await finished;
      }
      await Promise.all(running);
      return stop;
    } finally {
      await Promise.allSettled([this.discard(), ...running]);
    }
  }

  /** Stops what was started early: the reply has failed, or what those calls saw is about to change. */
  async discard(): Promise<void> {
    await this.#onlyReadsSoFar;
    for (const call of this.#early.values()) call.end();
    this.#early.clear();
  }

  #takeEarly(asked: ToolCall): Call | undefined {
    if (!this.#early.size) return undefined;
    const key = keyOf(asked);
    const call = this.#early.get(key);
    this.#early.delete(key);
    return call;
  }
}
