import type { Executor, RunningCommand, Secrets, Task, TaskRequest, TaskWait } from '@tongs/foundation';
import { OutputLog } from './log.ts';

const QUIET_MS = 300;
/** The screen gets this much whole. Of a flood after that, it gets the end of each burst. */
const WHOLE_LIVE_CHARACTERS = 200_000;
const BURST_CHARACTERS = 16_000;
const MAX_UNMATCHED_CHARACTERS = 300_000;

export interface TaskStorage {
  home: string;
  secrets: Pick<Secrets, 'mask' | 'stream'>;
}

export class ShellTask implements Task {
  id: string | undefined;
  exitCode: number | null | undefined;
  running = true;
  /** Whether it was ended on purpose. */
  stopped = false;
  unfinishedInput = '';
  readonly request: TaskRequest;
  readonly log: OutputLog;
  readonly #executor: Executor;
  readonly #secrets: TaskStorage['secrets'];
  readonly #startedAt = performance.now();
  readonly #watchers = new Set<() => void>();
  readonly #notices: string[] = [];
  #waits = 0;
  #shown = 0;
  #process: RunningCommand | undefined;
  /** The output since the last input or match, so that an old prompt never satisfies a new wait. */
  #unmatched = '';

  constructor(request: TaskRequest, executor: Executor, { home, secrets }: TaskStorage) {
    this.request = request;
    this.#executor = executor;
    this.#secrets = secrets;
    this.log = new OutputLog(home, secrets, (text) => {
      this.#unmatched = (this.#unmatched + text).slice(-MAX_UNMATCHED_CHARACTERS);
      if (!this.id) this.#show(text);
      this.#changed();
    });
  }

  #show(text: string): void {
    const room = Math.max(WHOLE_LIVE_CHARACTERS - this.#shown, BURST_CHARACTERS);
    this.#shown += text.length;
    this.request.onOutput?.(text.length > room ? `\n[Output left out]\n${text.slice(-room)}` : text);
  }

  get command(): string {
    return this.request.command;
  }

  get cwd(): string {
    return this.request.cwd;
  }

  get sandboxed(): boolean {
    return this.#executor.kind === 'sandbox';
  }

  get takesInput(): boolean {
    return Boolean(this.request.takesInput || this.request.terminal);
  }

  get state(): string {
    if (this.running) return `running for ${Math.round((performance.now() - this.#startedAt) / 1000)} s`;
    if (this.stopped) return 'stopped';
    return this.exitCode === null ? 'ended by a signal' : `exited with code ${this.exitCode}`;
  }

  /** Whether the model is waiting on it, and so will see its end. */
  get awaited(): boolean {
    return this.#waits > 0;
  }

  /** Resolves once the command has started. `onEnd` runs when nothing of it is left. */
  async start(signal: AbortSignal, onEnd: () => void): Promise<void> {
    const { scope } = this.request;
    const onOutput = (chunk: Buffer): void => this.log.write(chunk);
    const onNotice = (text: string): void => {
      if (this.id) scope.note(text);
      else this.#notices.push(text);
    };
    const process = await this.#executor.start({ ...this.request, tree: scope.tree, onOutput, onNotice }, signal);
    this.#process = process;
    void process.exited.then(async (code) => {
      if (process.lingers()) {
        this.exitCode = code;
        this.#changed();
      }
      await process.ended;
      this.log.close();
      this.exitCode = code;
      this.running = false;
      onEnd();
      this.#changed();
    });
  }

  async read(limit: number, signal: AbortSignal): Promise<string> {
    const taken = this.log.take(limit);
    const unread = this.request.ownShell ? taken.replaceAll('\r\n', '\n') : taken;
    const output = (await this.#screen())?.slice(-limit) ?? unread;
    const explanations = (await this.#process?.explain?.(unread, signal)) ?? [];
    const notices = [...this.#notices.splice(0), ...explanations];
    return [output.trimEnd(), ...notices.map((notice) => `[${notice}]`)].filter(Boolean).join('\n');
  }

  /** The last lines for a person, which leaves the model's place in the log as it is. */
  async lastLines(count: number): Promise<string> {
    const text = (await this.#screen()) ?? this.log.recent;
    return text.trimEnd().split('\n').slice(-count).join('\n');
  }

  /** Calls `watcher` after new output and when the task's state changes. Returns the function that stops it. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  async wait({ until, timeoutMs }: TaskWait, signal: AbortSignal): Promise<boolean> {
    const matches = typeof until === 'object' ? (await import('./pattern.ts')).matcherFor(until.pattern) : undefined;
    const reached = (): boolean => {
      if (!matches) return until === 'exit' ? this.exitCode !== undefined : !this.running;
      if (!matches(this.#unmatched)) return false;
      this.#unmatched = '';
      return true;
    };
    let cleanUp = (): void => {};
    return new Promise<boolean>((resolve, reject) => {
      let lull: NodeJS.Timeout | undefined;
      const giveUp = (): void => resolve(false);
      const check = (): void => {
        clearTimeout(lull);
        try {
          if (reached()) resolve(true);
          else if (!this.running || signal.aborted) giveUp();
          else if (until === 'quiet' && this.#unmatched) lull = setTimeout(resolve, QUIET_MS, true);
        } catch (error) {
          reject(error);
        }
      };
      const deadline = setTimeout(giveUp, timeoutMs);
      const unwatch = this.watch(check);
      signal.addEventListener('abort', giveUp);
      this.#waits++;
      cleanUp = () => {
        this.#waits--;
        clearTimeout(deadline);
        clearTimeout(lull);
        unwatch();
        signal.removeEventListener('abort', giveUp);
      };
      check();
    }).finally(() => cleanUp());
  }

  write(text: string): void {
    this.log.flush();
    this.#unmatched = '';
    this.unfinishedInput = (this.unfinishedInput + text).split(/[\r\n]/).at(-1) ?? '';
    this.#process?.write(text);
  }

  async stop(): Promise<void> {
    if (!this.running) return;
    this.stopped = true;
    await this.#process?.stop();
  }

  async #screen(): Promise<string | undefined> {
    const screen = this.request.ownShell ? undefined : await this.#process?.screen?.();
    return screen === undefined ? undefined : this.#secrets.mask(screen);
  }

  #changed(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
