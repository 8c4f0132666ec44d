import type { Stop, ToolCall } from '@tongs/foundation';
import type { CallContext, CallOutcome, EarlyRead, ToolPipeline } from './pipeline.ts';

interface BatchPorts {
  log(outcomes: CallOutcome[]): void;
  /** Waits while the person has paused. */
  hold(): Promise<void>;
}

const keyOf = (call: ToolCall): string => JSON.stringify([call.id, call.name, call.input]);

/** The calls of one reply. Read-only ones run together, the others in order. */
export class ToolBatch {
  readonly #pipeline: ToolPipeline;
  readonly #context: CallContext;
  readonly #ports: BatchPorts;
  readonly #early = new Map<string, EarlyRead>();
  #onlyReadsSoFar = Promise.resolve(true);
  readonly #unlogged: CallOutcome[] = [];

  constructor(pipeline: ToolPipeline, context: CallContext, ports: BatchPorts) {
    this.#pipeline = pipeline;
    this.#context = context;
    this.#ports = ports;
  }

  /** Starts a permitted read while the reply still streams, unless an earlier call could change what it sees. */
  offer(call: ToolCall): void {
    this.#onlyReadsSoFar = this.#onlyReadsSoFar.then(async (onlyReads) => {
      const started = onlyReads && (await this.#pipeline.startEarly(call, this.#context));
      if (!started) return false;
      const key = keyOf(call);
      this.#early.set(key, started);
      // A second try must not lean on a verdict from the start of a long reply.
      void started.result.then((result) => result ?? this.#early.delete(key));
      return true;
    });
  }

  /** Logs a result for every call as it finishes. With a `refusal`, none runs. Returns a hook's wish to stop. */
  async run(calls: ToolCall[], refusal?: string): Promise<Stop | undefined> {
    await this.#onlyReadsSoFar;
    const running: Promise<void>[] = [];
    let stop: Stop | undefined;
    try {
      for (const call of calls) {
        await this.#ports.hold();
        const early = this.#early.size ? this.#early.get(keyOf(call)) : undefined;
        const admitted = await this.#pipeline.admit(call, this.#context, refusal ?? stop?.reason, early);
        if (!admitted.readOnly) {
          this.#early.clear();
          await Promise.all(running);
        }
        const finished = this.#pipeline.finish(admitted, this.#context).then((outcome) => {
          stop ??= outcome.stop;
          return this.#log(outcome);
        });
        // A failure surfaces below; until then it must not count as unhandled.
        finished.catch(() => {});
        running.push(finished);
        if (!admitted.readOnly) await finished;
      }
      await Promise.all(running);
      return stop;
    } finally {
      await Promise.allSettled(running);
    }
  }

  /** Results that finish in the same moment, as those of early reads do, share a commit. */
  async #log(outcome: CallOutcome): Promise<void> {
    if (this.#unlogged.push(outcome) > 1) return;
    await new Promise((resolve) => process.nextTick(resolve));
    this.#ports.log(this.#unlogged.splice(0));
  }
}
