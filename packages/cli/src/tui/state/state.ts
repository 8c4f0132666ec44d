import type {
  AgentCommand,
  AgentEvent,
  ChangeScope,
  Choice,
  ImagePart,
  Question,
  SlashCommandInfo,
  Status,
} from '@tongs/foundation';
import { MAIN_AGENT } from '@tongs/foundation';
import type { TerminalInput, TerminalReport } from '../../terminal/keys.ts';
import type { Size } from '../../terminal/terminal.ts';
import { type Draft, EMPTY_DRAFT } from '../editor/draft.ts';
import type { ReviewScreen } from '../review/screen.ts';
import type { Block } from '../transcript/block.ts';

export interface RunningTool {
  callId: string;
  agent: string;
  name: string;
  title: string;
  startedAt: number;
  /** It is the person's own command, and Tab has said whether Enter is for it. */
  hasKeys?: boolean;
  /** The end of what it has printed. */
  output: string;
}

export interface SubAgent {
  id: string;
  label: string;
  parentCallId?: string;
  calls: number;
  doing?: string;
}

export interface Dialog {
  id: string;
  question: Question;
  /** What the sub-agent that asks works on. */
  label?: string;
  /** `hidden` until the keys have been still for a moment; `shown` while the draft keeps them. */
  stage: 'hidden' | 'shown' | 'focused';
  /** It opened by itself, and not because the person asked for it, so their next keys may not be meant for it. */
  sudden: boolean;
  focusedAt: number;
  /** An answer key that may yet turn out to start a sentence. */
  held?: string;
  index: number;
  scroll: number;
  /** A filter, a note or an answer. */
  field: Draft;
  /** The person is giving a note or an answer in their own words. */
  writing: boolean;
  /** Of a commit: the file that the arrows are on, those that are unticked, and the message as it was edited. */
  commit: { file?: number; without: string[]; message?: string };
}

export interface Pager {
  rows: string[];
  top: number;
  query: string;
  typing: boolean;
  /** The rows that hold the query, and which of them is current. */
  matches: number[];
  match: number;
}

export interface State {
  size: Size;
  /** The time of the last key or tick. */
  now: number;
  terminal: TerminalReport;
  status: Status;
  conversation?: { id: string; cwd: string; used: boolean };
  lastReply: string;

  /** Until the model has been `asked`, a tool call is the person's own. */
  run?: { startedAt: number; phase: 'Working' | 'Thinking' | 'Writing' | 'Stopping'; asked: boolean };
  retry?: { attempt: number; at: number; cause: string };
  tools: RunningTool[];
  subAgents: SubAgent[];
  progress: Record<string, string>;
  /** What was sent and has not come back as a `user_message`. A command is `shown` at once. */
  sent?: { text: string; shown: boolean };

  draft: Draft;
  lastKey: { name: string; at: number };
  history: string[];
  /** The place in the history, and the draft to come back to. */
  recall?: { index: number; draft: Draft };
  search?: { query: string; skip: number };
  commands: SlashCommandInfo[];
  completions: { query: string; choices: Choice[] };
  menu: { index: number; closed: boolean };
  keySheet: boolean;
  /** Takes the status line's place until the next key. */
  hint?: string;
  /** The first is the one in view. */
  dialogs: Dialog[];
  pager?: Pager;
  /** Notices that wait for a resumed transcript, which would push them out of sight. */
  afterRecap?: Block[];
  /** The review screen has the keys. */
  reviewing?: boolean;
  /** After a plan or a review, Enter alone opens the review screen. */
  invitation?: { of: ChangeScope; words: string };
}

export type Action =
  | TerminalInput
  | { type: 'event'; event: AgentEvent }
  | { type: 'tick' }
  | { type: 'resize'; size: Size }
  | { type: 'submit'; text: string }
  | { type: 'history'; entries: string[] }
  | { type: 'pager'; rows: string[] }
  | { type: 'image'; image: ImagePart }
  | { type: 'hint'; text: string }
  | { type: 'review_closed'; message?: string }
  /** The editor closed on the draft, or on a dialog's text. Without `text`, it failed. */
  | { type: 'edited'; dialogId?: string; text?: string };

export type Effect =
  | { type: 'send'; command: AgentCommand }
  | { type: 'print'; block: Block }
  | { type: 'recap'; blocks: Block[] }
  | { type: 'stream'; kind: 'markdown' | 'reasoning'; text: string }
  | { type: 'edit'; text: string; extension: string; dialogId?: string }
  | { type: 'review'; use(screen: ReviewScreen): void }
  | { type: 'remember' | 'copy' | 'notify'; text: string }
  | { type: 'end_stream' | 'settle' | 'open_pager' | 'paste_image' | 'suspend' | 'redraw' | 'quit' | 'detach' };

/** The next state, and what is to be done outside it. */
export type Step = [State, ...Effect[]];

export const send = (command: AgentCommand): Effect => ({ type: 'send', command });
export const print = (block: Block): Effect => ({ type: 'print', block });

/** Whether something under way has rows above the prompt. */
export const isAtWork = ({ tools, subAgents, progress, retry, dialogs: [dialog] }: State): boolean =>
  (!dialog || dialog.stage === 'hidden') &&
  (!!retry || tools.length + subAgents.length + Object.keys(progress).length > 0);

/** The person's own command while it runs. */
export const ownCommand = ({ run, tools: [tool] }: State): RunningTool | undefined =>
  run?.asked === false && tool?.name === 'bash' && tool.agent === MAIN_AGENT ? tool : undefined;

/** Whether Enter answers that command: it does once the output ends in a prompt. */
export function answersCommand(state: State): boolean {
  const tool = ownCommand(state);
  return !!tool && (tool.hasKeys ?? /[:?>\])$#] *$/.test(tool.output.slice(-40)));
}

/** Whether the draft is a password for that command. */
export const isSecret = (state: State): boolean =>
  answersCommand(state) &&
  /(password|passphrase|token|\bpin\b)[^\n]*$/i.test(ownCommand(state)?.output.slice(-200) ?? '');

/** The cells that a draft's row may fill: the sign before it takes two, and the cursor after it one. */
export const draftColumns = ({ columns }: { columns: number }): number => Math.max(2, columns - 3);

export function initialState(size: Size): State {
  return {
    size,
    now: 0,
    terminal: {},
    status: { model: '', mode: 'default', busy: false, paused: false, queued: [] },
    lastReply: '',
    tools: [],
    subAgents: [],
    progress: {},
    draft: EMPTY_DRAFT,
    lastKey: { name: '', at: Number.NEGATIVE_INFINITY },
    history: [],
    commands: [],
    completions: { query: '', choices: [] },
    menu: { index: 0, closed: false },
    keySheet: false,
    dialogs: [],
  };
}
