// A dialog never takes keys that were meant for the draft. While there is a draft, only Tab hands it the keys.
import type { PermissionAnswer, Question } from '@tongs/foundation';
import type { Key } from '../../terminal/keys.ts';
import { clamp } from '../../terminal/layout.ts';
import { actionOf } from '../bindings.ts';
import { EMPTY_DRAFT, expand, insert, rewrite } from '../editor/draft.ts';
import { edit } from '../editor/edit.ts';
import { commitOf, onFilesKey } from './commit.ts';
import { hasField, layoutOf, type Option, optionsOf } from './dialog-layout.ts';
import { nextMode, onPromptKey, stop } from './prompt.ts';
import { type Dialog, draftColumns, type Effect, type State, type Step, send } from './state.ts';

/** A question that comes later than this after the last key is no longer the answer to it. */
const PROMPT_MS = 1000;
/** A sudden dialog takes the keys only after they have been still this long, so a doubled Enter approves nothing. */
const STILL_MS = 400;
/** For this long after that, an answer key waits `HOLD_MS` to see whether a sentence follows. */
const FRESH_MS = 1000;
const HOLD_MS = 300;

export function newDialog(id: string, question: Question, sudden: boolean, label?: string): Dialog {
  const index = question.kind === 'choice' ? question.choices.findIndex(({ value }) => value === question.initial) : 0;
  const field = question.kind === 'text' ? rewrite(EMPTY_DRAFT, question.initial ?? '') : EMPTY_DRAFT;
  return {
    id,
    question,
    label,
    stage: 'hidden',
    sudden,
    focusedAt: 0,
    index: Math.max(0, index),
    scroll: 0,
    field,
    writing: false,
    commit: { without: [] },
  };
}

/** Only a command's own picker, which opens at once, is expected. */
export const isSudden = ({ run, lastKey }: State, { kind }: Question, now: number): boolean =>
  kind === 'permission' || run?.asked !== false || now - lastKey.at > PROMPT_MS;

const change = (state: State, changes: Partial<Dialog>): State => ({
  ...state,
  dialogs: state.dialogs.map((dialog, index) => (index ? dialog : { ...dialog, ...changes })),
});

function answer(state: State, { id }: Dialog, given?: PermissionAnswer | string): Step {
  return [
    { ...state, dialogs: state.dialogs.filter((dialog) => dialog.id !== id) },
    send({ type: 'answer', id, answer: given }),
  ];
}

/** When the dialog will change by itself: it takes the keys, or acts on a held key. */
export function dialogDue({ dialogs: [dialog], draft, search, lastKey }: State): number | undefined {
  if (dialog?.held) return lastKey.at + HOLD_MS;
  if (!dialog || dialog.stage === 'focused' || draft.text || search) return undefined;
  return lastKey.at + ((dialog.sudden && !hasField(dialog)) || dialog.stage === 'shown' ? STILL_MS : 0);
}

export function settleDialog(state: State, now: number): Step {
  const [dialog] = state.dialogs;
  if (!dialog || state.pager || state.reviewing) return [state];
  const due = dialogDue(state);
  if (due !== undefined && due > now) return [state];
  if (dialog.held) return pickByKey(change(state, { held: undefined }), dialog, dialog.held);
  if (dialog.stage === 'focused' || (due === undefined && dialog.stage === 'shown')) return [state];

  // A picker that the person has just asked for needs no bell.
  const unasked = dialog.stage === 'hidden' && dialog.sudden && state.run;
  const bell: Effect[] = unasked ? [{ type: 'notify', text: 'Your answer is needed' }] : [];
  return due === undefined ? [change(state, { stage: 'shown' }), ...bell] : [...focus(state, dialog, now), ...bell];
}

function focus(state: State, { id, question }: Dialog, focusedAt: number): Step {
  const next = change(state, { stage: 'focused', focusedAt });
  return question.kind === 'edit'
    ? [next, { type: 'edit', text: question.text, extension: question.extension, dialogId: id }]
    : [next];
}

/** Returns nothing for a key that belongs to the draft. */
export function onDialogKey(state: State, key: Key): Step | undefined {
  const [dialog] = state.dialogs;
  if (!dialog || dialog.stage === 'hidden') return undefined;
  if (dialog.stage === 'shown') {
    if (key.name === 'tab') return focus(state, dialog, Number.NEGATIVE_INFINITY);
    // The draft has no use for these.
    if (key.name !== 'pageup' && key.name !== 'pagedown') return undefined;
  }

  if (actionOf(key.name) === 'mode') return nextMode(state);
  const { held } = dialog;
  if (held && key.name === 'enter') return pickByKey(change(state, { held: undefined }), dialog, held);
  if (held) return toDraft({ ...state, draft: insert(state.draft, held) }, key);
  const ticked = onFilesKey(dialog, key, layoutOf(dialog, state));
  if (ticked) return [change(state, ticked)];
  return onControlKey(state, dialog, key) ?? onTyping(state, dialog, key);
}

const toDraft = (state: State, key: Key): Step => onPromptKey(change(state, { stage: 'shown', held: undefined }), key);

function onControlKey(state: State, dialog: Dialog, key: Key): Step | undefined {
  const { writing } = dialog;
  const { options, bodyRows, maxScroll } = layoutOf(dialog, state);
  const scroll = (rows: number): Step => [
    change(state, { scroll: clamp(Math.min(dialog.scroll, maxScroll) + rows, 0, maxScroll) }),
  ];
  const select = (index: number): Step => [
    writing || !options.length ? state : change(state, { index: (index + options.length) % options.length }),
  ];
  const page = (step: number): Step =>
    maxScroll || dialog.stage === 'shown'
      ? scroll(step * bodyRows)
      : select(clamp(dialog.index + step * 10, 0, options.length - 1));
  switch (key.name) {
    case 'escape':
      return writing ? [change(state, { writing: false, field: EMPTY_DRAFT })] : answer(state, dialog);
    case 'ctrl+c':
      return state.status.busy ? stop(state) : answer(state, dialog);
    case 'ctrl+d':
      return dialog.field.text ? [state] : onPromptKey(state, key);
    case 'enter':
      return confirm(state, dialog, options[dialog.index]);
    case 'tab':
      return [state.draft.text ? change(state, { stage: 'shown' }) : state];
    case 'up':
    case 'ctrl+p':
      return select(dialog.index - 1);
    case 'down':
    case 'ctrl+n':
      return select(dialog.index + 1);
    case 'pageup':
      return page(-1);
    case 'pagedown':
      return page(1);
    case 'shift+up':
      return scroll(-1);
    case 'shift+down':
      return scroll(1);
    default:
      return undefined;
  }
}

/** Typing fills the dialog's field, picks an answer, or else belongs to the draft. */
function onTyping(state: State, dialog: Dialog, key: Key): Step {
  const { question, writing } = dialog;
  if (hasField(dialog)) {
    const field = edit(dialog.field, key, draftColumns(state.size)) ?? dialog.field;
    return [change(state, { field, index: writing || field.text === dialog.field.text ? dialog.index : 0 })];
  }
  if (key.name !== 'text' && key.name !== 'paste') return [state];

  const options = optionsOf(dialog);
  const typed = key.name === 'text' ? key.text : undefined;
  const isAnswer =
    typed && (options.some(({ digit }) => digit === typed) || (typed === 'e' && proposalOf(question) !== undefined));
  if (!isAnswer) return toDraft(state, key);
  const fresh = dialog.sudden && state.now - dialog.focusedAt < FRESH_MS;
  // An answer that opens a field loses no word that follows, and decides nothing yet.
  const writes = options.some((option) => option.writes && option.digit === typed);
  return fresh && !writes ? [change(state, { held: typed })] : pickByKey(state, dialog, typed);
}

export const proposalOf = (question: Question): string | undefined =>
  question.kind === 'permission' && question.preview?.kind === 'diff'
    ? question.preview.proposed
    : commitOf(question)?.message;

function pickByKey(state: State, dialog: Dialog, typed: string): Step {
  const { question, id } = dialog;
  const message = dialog.commit.message ?? commitOf(question)?.message;
  if (typed === 'e' && message !== undefined)
    return [state, { type: 'edit', text: `${message}\n`, extension: 'txt', dialogId: id }];
  if (typed === 'e' && question.kind === 'permission' && question.preview?.kind === 'diff') {
    const { proposed = '', files } = question.preview;
    return [
      state,
      { type: 'edit', text: proposed, extension: files[0]?.path.match(/\.(\w+)$/)?.[1] ?? 'txt', dialogId: id },
    ];
  }
  const options = optionsOf(dialog);
  const index = options.findIndex(({ digit }) => digit === typed);
  return confirm(change(state, { index }), dialog, options[index]);
}

function confirm(state: State, dialog: Dialog, option: Option | undefined): Step {
  const { question, writing } = dialog;
  const words = expand(dialog.field).text.trim();
  if (question.kind === 'text') return answer(state, dialog, words);
  if (!option) return [state];
  if (question.kind === 'choice' && option.writes && words) return answer(state, dialog, words);
  if (question.kind === 'permission' && writing)
    return answer(state, dialog, { decision: 'deny', note: words || undefined });
  if (option.writes) return [change(state, { writing: true })];
  const decision = option.value as 'once' | 'session' | 'always';
  if (question.kind !== 'permission') return answer(state, dialog, option.value);
  if (option.value === 'everywhere') return answer(state, dialog, { decision: 'always', everywhere: true });
  const { without, message } = dialog.commit;
  if (without.length && without.length === commitOf(question)?.files.length) return [state];
  return answer(state, dialog, { decision, ...(without.length && { without }), ...(message && { amended: message }) });
}

/** A proposed edit that comes back changed is approved in that form. One that does not is still to be answered. */
export function onDialogEdited(state: State, id: string, text: string | undefined): Step {
  const dialog = state.dialogs.find((open) => open.id === id);
  if (!dialog) return [state];
  if (dialog.question.kind === 'edit') return answer(state, dialog, text);
  if (commitOf(dialog.question))
    return [text?.trim() ? change(state, { commit: { ...dialog.commit, message: text.trim() } }) : state];
  if (text === undefined || text === proposalOf(dialog.question)) return [state];
  return answer(state, dialog, { decision: 'once', amended: text });
}
