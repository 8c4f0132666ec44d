import type { AgentEvent, RunResult } from '@tongs/foundation';

/** Tells whether a run that ended with an answer has still failed the script that started it. */
export class Shortfall {
  #lastEditRefused = false;

  take(event: AgentEvent): void {
    if (event.type === 'tool_denied' && event.writes && event.unanswered) this.#lastEditRefused = true;
    if (event.type === 'tool_end' && event.display.details?.kind === 'diff' && !event.message.isError)
      this.#lastEditRefused = false;
  }

  judge(result: RunResult): RunResult {
    return result.outcome === 'done' ? { ...result, unmet: this.#of(result) } : result;
  }

  #of({ unmet, text, turns }: RunResult): string | undefined {
    if (unmet) return unmet;
    if (this.#lastEditRefused) return 'The last edit needed an approval, and was not made.';
    return turns > 0 && !text.trim() ? 'The model gave no answer.' : undefined;
  }
}
