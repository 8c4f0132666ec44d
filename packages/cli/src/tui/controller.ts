import { type AgentCommand, messageOf } from '@tongs/foundation';
import { choosePalette } from '../terminal/style.ts';
import { Terminal } from '../terminal/terminal.ts';
import { Display } from './display.ts';
import { appendHistory, historyPath, readHistory } from './history-file.ts';
import { warmUpInLull } from './markdown/warm-up.ts';
import type { ReviewScreen } from './review/screen.ts';
import { bodyOf } from './state/dialog-layout.ts';
import { nextTick, reduce } from './state/reduce.ts';
import { type Action, type Effect, initialState, type State } from './state/state.ts';
import { type Block, notice } from './transcript/block.ts';
import { Transcript } from './transcript/transcript.ts';
import { createRenderer } from './views/renderer.tsx';

interface ControllerPorts {
  env: NodeJS.ProcessEnv;
  send(command: AgentCommand): void;
  quit(): void;
  detach(): void;
  crash(error: unknown): void;
}

/** Holds the state: feeds actions to the reducer, carries out its effects and asks for paints. */
export class Controller {
  readonly #ports: ControllerPorts;
  readonly #terminal: Terminal;
  readonly #transcript = new Transcript(() => this.#state.size.columns);
  readonly #display: Display;
  #state: State;
  /** It loads when it is first needed, and then keeps its comments. */
  #review: ReviewScreen | undefined;
  #reviewLoaded: Promise<ReviewScreen> | undefined;
  #tick: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(ports: ControllerPorts) {
    this.#ports = ports;
    this.#terminal = new Terminal(
      (inputs) => {
        for (const input of inputs) this.dispatch(input);
        this.#display.paint();
      },
      () => this.#redraw(),
    );
    this.#state = initialState(this.#terminal.size);
    choosePalette(ports.env, undefined);
    this.#display = new Display({
      terminal: this.#terminal,
      transcript: this.#transcript,
      state: () => this.#state,
      render: createRenderer(ports.crash),
      review: () => this.#review?.frame(this.#state.dialogs.length > 0),
    });
    // Keys that were typed ahead are read first, and are part of the first frame.
    setImmediate(() => this.#display.paint());
  }

  get state(): State {
    return this.#state;
  }

  /** Whether another program, such as an editor, has the terminal. */
  get lent(): boolean {
    return !this.#terminal.held;
  }

  dispatch(action: Action): void {
    const before = this.#state;
    const [state, ...effects] = reduce(before, action, performance.now());
    this.#state = state;
    choosePalette(this.#ports.env, state.status.theme, state.terminal.background);
    for (const effect of effects) this.#perform(effect);
    if (state !== before) this.#scheduleTick();
    if (action.type === 'key' && !state.lastReply) warmUpInLull();
    // The start and the end of a reply are what a person waits for. Its last words do not wait until it is stored.
    if (action.type === 'event' && action.event.type === 'delta' && action.event.last) this.#display.paint();
    else if (state !== before || effects.length) this.#display.request(state.run?.phase !== before.run?.phase);
  }

  warn(text: string): void {
    this.#transcript.add(notice('warning', text));
    this.#display.request(true);
  }

  loadHistory(): void {
    this.dispatch({ type: 'history', entries: readHistory(historyPath(this.#ports.env)) });
  }

  /** Leaves the finished transcript on the screen, and the terminal as it was found. */
  close(): void {
    clearTimeout(this.#tick?.timer);
    this.#display.erase();
    this.#transcript.settle();
    this.#terminal.write([...this.#transcript.take(), ''].join('\r\n'));
    this.#terminal.release();
  }

  #scheduleTick(): void {
    const at = nextTick(this.#state);
    if (at === this.#tick?.at) return;
    clearTimeout(this.#tick?.timer);
    const tick = (): void => {
      this.#tick = undefined;
      this.dispatch({ type: 'tick' });
    };
    this.#tick =
      at === undefined ? undefined : { at, timer: setTimeout(tick, Math.max(0, at - performance.now()) + 2) };
  }

  #perform(effect: Effect): void {
    const transcript = this.#transcript;
    switch (effect.type) {
      case 'send':
        this.#ports.send(effect.command);
        break;
      case 'quit':
      case 'detach':
        this.#ports[effect.type]();
        break;
      case 'print':
        transcript.add(effect.block);
        break;
      case 'recap':
        transcript.recap(effect.blocks);
        break;
      case 'stream':
        transcript.stream(effect.kind, effect.text);
        break;
      case 'end_stream':
        transcript.endStream();
        break;
      case 'settle':
        transcript.settle();
        break;
      case 'redraw':
        this.#redraw();
        break;
      case 'review':
        this.#withReview(effect.use);
        break;
      case 'open_pager':
        this.#openPager();
        break;
      case 'notify':
        if (!this.#state.terminal.focused && !this.lent) this.#terminal.notify(`tongs: ${effect.text}`);
        break;
      case 'remember':
        this.#attempt(async () => appendHistory(historyPath(this.#ports.env), effect.text));
        break;
      case 'edit':
        this.#attempt(() => this.#edit(effect));
        break;
      case 'suspend':
        // The whole job stops, as with a terminal's own Ctrl+Z. The call returns when it is continued.
        this.#attempt(() => this.#lend(async () => process.kill(0, 'SIGTSTP')));
        break;
      case 'copy':
        this.#attempt(async () => {
          await (await import('../terminal/clipboard.ts')).writeClipboard(effect.text, this.#terminal.write);
          this.dispatch({ type: 'hint', text: 'Copied the last reply' });
        });
        break;
      case 'paste_image':
        this.#attempt(async () => {
          this.dispatch({
            type: 'image',
            image: await (await import('../terminal/clipboard.ts')).readClipboardImage(),
          });
        });
        break;
      default:
        effect satisfies never;
    }
  }

  /** A side errand that fails is reported, and the conversation goes on. */
  #attempt(errand: () => Promise<unknown>): void {
    errand().catch((error) => this.warn(messageOf(error)));
  }

  #redraw(): void {
    this.#display.erase();
    this.dispatch({ type: 'resize', size: this.#terminal.size });
    this.#display.paint();
  }

  #withReview(use: (screen: ReviewScreen) => void): void {
    if (this.#review) return void use(this.#review);
    this.#reviewLoaded ??= import('./review/screen.ts').then(
      ({ ReviewScreen }) =>
        new ReviewScreen({
          cwd: () => this.#state.conversation?.cwd ?? process.cwd(),
          size: () => this.#state.size,
          send: this.#ports.send,
          close: (message) => this.dispatch({ type: 'review_closed', message }),
          edit: (path, line) =>
            this.#lend(async () =>
              (await import('../terminal/external-editor.ts')).openInEditor(path, this.#ports.env, line),
            ),
        }),
    );
    this.#reviewLoaded
      .then((screen) => {
        this.#review = screen;
        use(screen);
        this.#display.request(true);
      })
      .catch(this.#ports.crash);
  }

  #openPager(): void {
    const { tools, dialogs, size } = this.#state;
    const running = tools.map(({ title, output }): Block => ({ kind: 'tool', title, output, isError: false }));
    const asked = dialogs[0] ? bodyOf(dialogs[0], size.columns).rows : [];
    this.dispatch({ type: 'pager', rows: [...this.#transcript.whole(running), ...asked] });
  }

  async #edit({ text, extension, dialogId }: Extract<Effect, { type: 'edit' }>): Promise<void> {
    let edited: string | undefined;
    try {
      edited = await this.#lend(async () =>
        (await import('../terminal/external-editor.ts')).editExternally(text, extension, this.#ports.env),
      );
    } finally {
      this.dispatch({ type: 'edited', dialogId, text: edited });
    }
  }

  async #lend<Result>(borrower: () => Promise<Result>): Promise<Result | undefined> {
    if (this.lent) return undefined;
    this.#display.erase();
    this.#terminal.release();
    try {
      return await borrower();
    } finally {
      this.#terminal.hold();
      this.#redraw();
    }
  }
}
