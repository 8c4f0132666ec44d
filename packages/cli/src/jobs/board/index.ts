// The live board of `tongs jobs`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { AgentOptions } from '@tongs/agent';
import { messageOf, UserError } from '@tongs/foundation';
import { isUnfinished } from '@tongs/foundation/jobs';
import { Gate } from '@tongs/foundation/waiting';
import type { Key, TerminalInput } from '../../terminal/keys.ts';
import { Screen } from '../../terminal/screen.ts';
import { choosePalette } from '../../terminal/style.ts';
import { Terminal } from '../../terminal/terminal.ts';
import type { JobHome } from '../home.ts';
import { costOf, findEntry, type Lines, linesOf, listEntries } from '../listing.ts';
import { newsOf, ownTerminal } from '../notify.ts';
import { type Board, type Errand, onKey, type Row, withRows } from './state.ts';
import { drawBoard, headline } from './view.ts';

const REFRESH_MS = 250;
/** Counting a worktree's lines walks it, so it takes at most this share of the time. */
const COUNTING_SHARE = 0.1;

export const runBoard = (home: JobHome, options: AgentOptions, everywhere?: boolean): Promise<void> =>
  new LiveBoard(home, options, everywhere).run();

class LiveBoard {
  readonly #home: JobHome;
  readonly #options: AgentOptions;
  readonly #everywhere: boolean | undefined;
  readonly #device = ownTerminal();
  readonly #terminal = new Terminal(
    (inputs) => this.#take(inputs),
    () => this.#open(),
  );
  readonly #left = new Gate();
  readonly #counts = new Map<string, { at: number; lines?: Lines }>();
  #screen = new Screen(this.#terminal.write);
  #board: Board = { rows: [] };
  #errands: Promise<void> = Promise.resolve();
  #nextCountAt = 0;
  #isOpen = false;

  constructor(home: JobHome, options: AgentOptions, everywhere: boolean | undefined) {
    this.#home = home;
    this.#options = options;
    this.#everywhere = everywhere;
  }

  async run(): Promise<void> {
    for (const signal of ['SIGHUP', 'SIGTERM']) process.on(signal, () => this.#left.open());
    // It comes only while another program has the terminal, and is meant for that.
    process.on('SIGINT', () => {});
    choosePalette(this.#home.env, undefined);
    this.#refresh();
    this.#open();
    const timer = setInterval(() => this.#refresh(), REFRESH_MS);
    await this.#left.opened;
    await this.#errands;
    clearInterval(timer);
    this.#terminal.release();
  }

  #open(): void {
    if (!this.#terminal.held) return;
    this.#terminal.setFullScreen(false);
    this.#terminal.setFullScreen(true);
    this.#screen = new Screen(this.#terminal.write);
    this.#isOpen = true;
    this.#show({});
  }

  #show(change: Partial<Board>): void {
    this.#board = { ...this.#board, ...change };
    if (!this.#isOpen) return;
    this.#terminal.setTitle(`tongs · ${headline(this.#board.rows)}`);
    this.#screen.paint(drawBoard(this.#board, this.#terminal.size));
  }

  #refresh(): void {
    const rows = listEntries(this.#home, { everywhere: this.#everywhere }).map(
      (entry): Row => ({ ...entry, costUsd: costOf(this.#home, entry), lines: this.#counts.get(entry.id)?.lines }),
    );
    for (const row of rows) {
      const before = this.#board.rows.find(({ id }) => id === row.id)?.state;
      const isNews = before && isUnfinished(before) && row.state !== before && row.state !== 'running';
      // A job that was started in this terminal tells it by itself.
      if (isNews && this.#isOpen && row.job?.options.terminal !== this.#device)
        this.#terminal.notify(`tongs: ${newsOf(row)}`);
    }
    this.#show(withRows(this.#board, rows));
    if (performance.now() >= this.#nextCountAt) void this.#count(rows);
  }

  async #count(rows: Row[]): Promise<void> {
    const startedAt = performance.now();
    this.#nextCountAt = Number.POSITIVE_INFINITY;
    for (const row of rows) {
      const at = Date.now();
      if (row.state === 'running' || row.updatedAt >= (this.#counts.get(row.id)?.at ?? 0))
        this.#counts.set(row.id, { at, lines: await linesOf(this.#home, row) });
    }
    this.#nextCountAt = startedAt + (performance.now() - startedAt) / COUNTING_SHARE;
  }

  #take(inputs: TerminalInput[]): void {
    for (const input of inputs) {
      if (input.type === 'key') this.#press(input.key);
      else if (input.type === 'report' && input.report.background)
        choosePalette(this.#home.env, undefined, input.report.background);
    }
    this.#show({});
  }

  #press(key: Key): void {
    const { name, text = '' } = key;
    if (name === 'text' && text.length > 1 && !this.#board.field) {
      // Of keys that came in one read, only the start of a line to type counts: a stray word must not merge or drop.
      if (!/^[ns]/.test(text)) return;
      this.#press({ name, text: text.slice(0, 1) });
      if (this.#board.field) this.#press({ name, text: text.slice(1) });
      return;
    }
    const [board, errand] = onKey(this.#board, key, this.#terminal.size.columns);
    this.#board = board;
    if (errand?.type === 'quit') this.#left.open();
    else if (errand) this.#errands = this.#errands.then(() => this.#attempt(errand));
  }

  async #attempt(errand: Exclude<Errand, { type: 'quit' }>): Promise<void> {
    this.#show({ message: { text: 'Working…' } });
    const message = await this.#perform(errand).then(
      (text) => ({ text: text ?? '' }),
      (error) => ({ text: messageOf(error), isError: true }),
    );
    this.#board = { ...this.#board, message: message.text ? message : undefined };
    this.#refresh();
  }

  async #perform(errand: Exclude<Errand, { type: 'quit' }>): Promise<string | undefined> {
    const home = this.#home;
    if (errand.type === 'start') {
      const notes: string[] = [];
      const wish = {
        options: this.#options,
        worktree: true,
        prompt: errand.text,
        tell: (text: string) => notes.push(text),
      };
      const { id } = await (await import('../start.ts')).startJob(home, wish);
      this.#refresh();
      this.#show({ selected: id });
      return [`Started ${id}.`, ...notes].join('\n');
    }
    const entry = findEntry(home, errand.id);
    const { id } = entry;
    const confirm = (text: string, type: 'resolve' | 'force_drop'): undefined =>
      void this.#show({ confirm: { text, errand: { type, id } } });
    const finish = () => import('../finish.ts');
    switch (errand.type) {
      case 'attach':
        return this.#lend(['attach', id]);
      case 'answer':
        return this.#lend(['attach', '--answer', id]);
      case 'review':
        if (entry.worktree && !entry.worktree.fileChanges().length) return `${id} has changed no files.`;
        return this.#lend(['jobs', 'review', id]);
      case 'send':
        await (await import('../scripting.ts')).sendTo(home, id, errand.text, () => {});
        return `Sent to ${id}.`;
      case 'stop':
        return (await finish()).stopEntry(home, entry);
      case 'merge':
      case 'resolve': {
        const { mergeEntry, Resolvable } = await finish();
        return mergeEntry(home, entry, { resolve: errand.type === 'resolve' }).catch((error) => {
          if (!(error instanceof Resolvable)) throw error;
          return confirm(`${error.conflicts}\nHave the job resolve them?`, 'resolve');
        });
      }
      case 'drop':
      case 'force_drop': {
        const { dropEntry, unmergedWork } = await finish();
        const work = errand.type === 'drop' && (await unmergedWork(entry));
        return work
          ? confirm(`${id} has ${work}, which would be lost. Drop it?`, 'force_drop')
          : dropEntry(home, entry);
      }
    }
  }

  /** Another tongs has the terminal until it ends. */
  async #lend(args: string[]): Promise<undefined> {
    this.#isOpen = false;
    this.#terminal.release();
    try {
      const child = spawn(process.execPath, [process.argv[1] as string, ...args], {
        stdio: ['inherit', 'inherit', 'pipe'],
      });
      const [said] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
      if (said.length)
        throw new UserError(
          said
            .join('')
            .replace(/^tongs: /, '')
            .trim(),
        );
    } finally {
      this.#terminal.hold();
      this.#open();
    }
  }
}
