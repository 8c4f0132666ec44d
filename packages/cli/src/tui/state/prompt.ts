import type { PermissionMode } from '@tongs/foundation';
import type { Key } from '../../terminal/keys.ts';
import { actionOf } from '../bindings.ts';
import { type Draft, EMPTY_DRAFT, expand, insert, replace, rewrite } from '../editor/draft.ts';
import { edit } from '../editor/edit.ts';
import { onSearchKey, recall } from './history.ts';
import { accept, type Menu, mentionAt, menuOf } from './menu.ts';
import { openReview } from './review.ts';
import { answersCommand, draftColumns, type Effect, ownCommand, type State, type Step, send } from './state.ts';
import { type Delivery, submit } from './submit.ts';

const MODE_CYCLE: PermissionMode[] = ['default', 'acceptEdits', 'plan', 'auto'];
const DOUBLE_ESCAPE_MS = 600;
const DOUBLE_INTERRUPT_MS = 3000;

export function onPromptKey(before: State, key: Key): Step {
  if (before.search) return [onSearchKey(before, before.search, key)];
  const state = { ...before, keySheet: false };
  const menu = menuOf(state);
  const chosen = menu ? onMenuKey(state, menu, key) : onCommandKey(state, key);
  if (chosen) return chosen;

  const { draft, status } = state;
  const repeated = (within: number): boolean =>
    state.lastKey.name === key.name && state.now - state.lastKey.at < within;
  if (key.name === 'text' && key.text === '?' && !draft.text && !answersCommand(state))
    return [{ ...state, keySheet: !before.keySheet }];
  if (key.name === 'escape' && before.keySheet) return [state];
  switch (key.name === 'ctrl+c' ? 'interrupt' : actionOf(key.name)) {
    case 'send':
      if (draft.text[draft.cursor - 1] === '\\')
        return withDraft(state, replace(draft, draft.cursor - 1, draft.cursor, '\n'));
      return sendDraft(state, 'steer');
    case 'queue':
      return sendDraft(state, 'follow_up');
    case 'redirect':
      return sendDraft(state, 'redirect');
    case 'newline':
      return withDraft(state, insert(draft, '\n'));
    case 'unqueue':
      return [state, send({ type: 'unqueue' })];
    case 'stop':
      if (status.busy) return stop(state);
      return repeated(DOUBLE_ESCAPE_MS) ? [state, send({ type: 'prompt', text: '/rewind' })] : [state];
    case 'interrupt':
      if (draft.text) return withDraft({ ...state, recall: undefined }, rewrite(draft, ''));
      if (status.busy && state.run?.phase !== 'Stopping') return stop(state);
      return repeated(DOUBLE_INTERRUPT_MS)
        ? [state, { type: 'quit' }]
        : [{ ...state, hint: 'Press ctrl+c again to quit' }];
    case 'quit':
      if (!draft.text) return [state, { type: 'quit' }];
      break;
    case 'background':
      if (state.tools.length) return [state, send({ type: 'background' })];
      break;
    case 'mode':
      return nextMode(state);
    case 'history':
      return [{ ...state, search: { query: '', skip: 0 } }];
    case 'editor':
      return [state, { type: 'edit', text: expand(draft).text, extension: 'md' }];
    case 'image':
      return [state, { type: 'paste_image' }];
  }
  const edited = edit(draft, key, draftColumns(state.size));
  if (edited) return withDraft(state, edited);
  if (key.name === 'up' || key.name === 'ctrl+p') return [recall(state, -1)];
  return [key.name === 'down' || key.name === 'ctrl+n' ? recall(state, 1) : state];
}

/** The keys that reach the person's own command. What is typed for it stays out of the history. */
function onCommandKey(state: State, { name }: Key): Step | undefined {
  const tool = ownCommand(state);
  if (tool && name === 'tab') return [{ ...state, tools: [{ ...tool, hasKeys: !answersCommand(state) }] }];
  if (!tool || !answersCommand(state) || (name !== 'enter' && name !== 'ctrl+d')) return undefined;
  const text = expand(state.draft).text + (name === 'enter' ? '\n' : '\x04');
  return [{ ...state, draft: EMPTY_DRAFT }, send({ type: 'shell_input', text })];
}

export function nextMode(state: State): Step {
  const mode = MODE_CYCLE[(MODE_CYCLE.indexOf(state.status.mode) + 1) % MODE_CYCLE.length] ?? 'default';
  return [{ ...state, status: { ...state.status, mode } }, send({ type: 'set_mode', mode })];
}

export function stop(state: State): Step {
  return [{ ...state, run: state.run && { ...state.run, phase: 'Stopping' } }, send({ type: 'stop' })];
}

/** Takes a changed draft, and asks the agent for what its menu will need. */
function withDraft(state: State, draft: Draft): Step {
  const effects: Effect[] = [];
  if (draft.text && !state.draft.text)
    effects.push(send({ type: draft.text.startsWith('/') ? 'get_slash_commands' : 'warm' }));
  const query = mentionAt(draft);
  const earlier = mentionAt(state.draft);
  if (query !== undefined && query !== earlier) effects.push(send({ type: 'get_completions', query }));
  // The last list stays while the next is on its way, so that the menu does not flicker.
  const completions = earlier === undefined ? { query: '', choices: [] } : state.completions;
  const menu = draft.text === state.draft.text ? state.menu : { index: 0, closed: false };
  return [{ ...state, draft, menu, completions }, ...effects];
}

function sendDraft(state: State, delivery: Delivery): Step {
  const { draft, status } = state;
  if (!draft.text.trim()) {
    if (status.paused) return [state, send({ type: 'resume' })];
    return state.invitation && !state.run ? openReview(state) : [state];
  }
  return submit({ ...state, draft: { ...EMPTY_DRAFT, killed: draft.killed } }, expand(draft), delivery);
}

function onMenuKey(state: State, menu: Menu, { name }: Key): Step | undefined {
  const { choices, index, kind, start } = menu;
  const { draft } = state;
  const select = (step: number): Step => [
    { ...state, menu: { closed: false, index: (index + step + choices.length) % choices.length } },
  ];
  switch (name) {
    case 'up':
    case 'ctrl+p':
      return select(-1);
    case 'down':
    case 'ctrl+n':
      return select(1);
    case 'escape':
      return [{ ...state, menu: { index: 0, closed: true } }];
    case 'tab':
      return withDraft(state, accept(draft, menu));
    case 'enter': {
      if (kind === 'command') return sendDraft({ ...state, draft: accept(draft, menu) }, 'steer');
      const complete = choices[index]?.value === draft.text.slice(start, draft.cursor);
      const stale = state.completions.query !== mentionAt(draft);
      return complete || stale ? undefined : withDraft(state, accept(draft, menu));
    }
    default:
      return undefined;
  }
}
