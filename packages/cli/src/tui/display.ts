import { basename } from 'node:path';
import { type Frame, Screen } from '../terminal/screen.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { isAtWork, type State } from './state/state.ts';
import type { Transcript } from './transcript/transcript.ts';

/** The least time between two paints that no key asked for. A reply's batches come a little further apart. */
const FRAME_MS = 30;

interface DisplayParts {
  terminal: Terminal;
  transcript: Transcript;
  state(): State;
  render(state: State): Frame;
  /** The review screen, once it has loaded. It needs nothing of Ink. */
  review(): Frame | undefined;
}

/** Decides when to paint, and joins the transcript's new lines, its unfinished end and Ink's frame. */
export class Display {
  readonly #parts: DisplayParts;
  readonly #screen: Screen;
  readonly #project = basename(process.cwd());
  #fullScreen: Screen | undefined;
  #drawn: { state: State; frame: Frame } | undefined;
  #soon: NodeJS.Immediate | undefined;
  #later: NodeJS.Timeout | undefined;
  #nextAt = 0;

  constructor(parts: DisplayParts) {
    this.#parts = parts;
    this.#screen = new Screen(parts.terminal.write);
  }

  /** Paints at the next frame. An `urgent` paint waits only for the events that come with this one. */
  request(urgent: boolean): void {
    const wait = urgent ? 0 : this.#nextAt - performance.now();
    if (wait > 0) this.#later ??= setTimeout(() => this.paint(), wait);
    else this.#soon ??= setImmediate(() => this.paint());
  }

  paint(): void {
    const { terminal, transcript, render } = this.#parts;
    clearImmediate(this.#soon);
    clearTimeout(this.#later);
    this.#soon = this.#later = undefined;
    if (!terminal.held) return;
    const state = this.#parts.state();
    if (this.#drawn?.state !== state) {
      this.#drawn = { state, frame: state.reviewing ? { rows: [] } : render(state) };
      terminal.setTitle(
        `${state.dialogs.length ? '? waiting · ' : state.run ? '● working · ' : ''}tongs · ${this.#project}`,
      );
    }
    const frame = (state.reviewing && this.#parts.review()) || this.#drawn.frame;

    const full = !!(state.pager || state.reviewing);
    if (full && !this.#fullScreen) this.#screen.erase(state.size.columns, state.terminal.reflow);
    terminal.setFullScreen(full);
    this.#fullScreen = full ? (this.#fullScreen ?? new Screen(terminal.write)) : undefined;
    if (this.#fullScreen) this.#fullScreen.paint(frame);
    else this.#screen.paint(stack(transcript.tail(isAtWork(state)), frame, state.size.rows - 1), transcript.take());
    this.#nextAt = performance.now() + FRAME_MS;
  }

  /** Takes the live area off the screen. The next paint draws it whole. */
  erase(): void {
    const { terminal } = this.#parts;
    if (!terminal.held) return;
    terminal.setFullScreen(false);
    this.#fullScreen = undefined;
    this.#drawn = undefined;
    this.#screen.erase(terminal.size.columns, this.#parts.state().terminal.reflow);
  }
}

/** The live area is shorter than the window: a row that scrolled off could never be erased. */
function stack(tail: string[], { rows, cursor, runOn }: Frame, height: number): Frame {
  const all = [...tail, ...rows];
  const cut = Math.max(0, all.length - Math.max(1, height));
  const y = cursor ? cursor.y + tail.length - cut : -1;
  return {
    rows: all.slice(cut),
    runOn: runOn?.map((row) => row + tail.length - cut),
    cursor: cursor && y >= 0 ? { x: cursor.x, y } : undefined,
  };
}
