import { type AgentEvent, MAIN_AGENT, type RunResult } from '@tongs/foundation';
import type { Job, JobResult, JobStore } from '@tongs/foundation/jobs';
import { collapseSpace, shortened } from '@tongs/foundation/text';
import { Shortfall } from '../headless/shortfall.ts';
import { Transcript } from '../headless/transcript.ts';
import type { Snapshot } from './snapshot.ts';

/** What it is doing changes often, and is only looked at. */
const DOING_MS = 250;
const DOING_LENGTH = 200;
const THINKING = 'Thinking';

/** It stays pending for as long as it runs, so that after a kill the plan goes on, and not the main agent. */
export const isPlanCommand = (text: string): boolean => text.startsWith('/plan ');

const withoutPlan = (pending: string[]): string[] => pending.slice(isPlanCommand(pending[0] ?? '') ? 1 : 0);

const oneLine = (text: string): string =>
  shortened(collapseSpace(text.trim().slice(0, 2 * DOING_LENGTH)), DOING_LENGTH);

/** Keeps a job's row current, so that it can be listed, waited for and resumed without its process. */
export class JobRecord {
  readonly job: Job;
  /** Whether there has been work since the last result was written. A look at `/cost` is none. */
  #isAtWork = false;
  readonly #store: JobStore;
  readonly #snapshot: Snapshot;
  readonly #onNews: (job: Job) => void;
  readonly #transcript = new Transcript();
  #shortfall = new Shortfall();
  #result: JobResult | undefined;
  #doing = '';
  #timer: NodeJS.Timeout | undefined;

  constructor(job: Job, store: JobStore, snapshot: Snapshot, onNews: (job: Job) => void) {
    this.job = job;
    this.#store = store;
    this.#snapshot = snapshot;
    this.#onNews = onNews;
  }

  #write(change: Partial<Job>): void {
    this.#store.update(this.job.id, change);
    const isNews = change.state && change.state !== this.job.state && !['running', 'stopped'].includes(change.state);
    Object.assign(this.job, change);
    if (isNews) this.#onNews(this.job);
  }

  begin(): void {
    if (this.#isAtWork) return;
    this.#isAtWork = true;
    this.#doing = THINKING;
    this.#show();
  }

  /** Keeps these messages until the log has them. */
  expect(pending: string[]): void {
    if (pending.length || this.job.pending.length) this.#write({ pending });
  }

  /** Call it after the snapshot has taken the event. */
  take(event: AgentEvent): void {
    this.#transcript.take(event);
    this.#shortfall.take(event);
    if (event.type === 'question' || event.type === 'question_closed') this.#show();
    else if (event.type === 'tool_start') this.#showSoon(event.title);
    else if (event.type === 'tool_end') this.#showSoon(THINKING);
    else if (event.type === 'retry') this.#showSoon(`Waiting to try again: ${event.cause}`);
    else if (event.agent === MAIN_AGENT) this.#takeFromMain(event);
  }

  #takeFromMain(event: AgentEvent): void {
    const { pending } = this.job;
    switch (event.type) {
      case 'conversation':
        this.#write({ conversationId: event.id });
        break;
      case 'status':
        if (event.status.mode) this.#keepOptions({ permissionMode: event.status.mode });
        break;
      case 'user_message':
        if (pending.includes(event.text) && !isPlanCommand(event.text))
          this.#write({ pending: pending.toSpliced(pending.indexOf(event.text), 1) });
        // From here on the log knows the model and the check, also when they are changed.
        this.#keepOptions({ model: undefined, until: undefined });
        this.begin();
        break;
      case 'plan':
        this.#write({ pending: [`/plan resume ${event.planId}`, ...withoutPlan(pending)] });
        this.begin();
        break;
      case 'draft':
        this.#write({ pending: pending.filter((text) => !event.text.includes(text)) });
        break;
      case 'run_end':
        if (isPlanCommand(pending[0] ?? '')) this.expect(pending.slice(1));
        if (this.#isAtWork || event.result.turns) this.end(event.result);
        break;
    }
  }

  end(ended: RunResult): void {
    const run = this.#shortfall.judge(ended);
    this.#result = { run, json: this.#transcript.result(run), remarks: [] };
  }

  /** Writes the result. Whoever waits for it may count on the job being idle. */
  settle(): void {
    const result = this.#result;
    if (!result) return;
    this.#isAtWork = false;
    this.#result = undefined;
    this.#shortfall = new Shortfall();
    this.#write({ result: { ...result, remarks: this.#snapshot.remarks }, ...idleState(result.run) });
  }

  #keepOptions(change: object): void {
    const options = { ...this.job.options, ...change };
    if (JSON.stringify(options) !== JSON.stringify(this.job.options)) this.#write({ options });
  }

  #showSoon(doing: string): void {
    this.#doing = doing;
    if (this.#isAtWork) this.#timer ??= setTimeout(() => this.#show(), DOING_MS);
  }

  #show(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { question } = this.#snapshot;
    if (!this.#isAtWork) return;
    this.#write({ state: question ? 'waiting' : 'running', doing: oneLine(question?.title ?? this.#doing) });
  }
}

function idleState({ outcome, text, unmet }: RunResult): Pick<Job, 'state' | 'doing'> {
  const isOwnState = !unmet && (outcome === 'done' || outcome === 'stopped');
  return { state: isOwnState ? outcome : 'failed', doing: oneLine(unmet ?? text) };
}
