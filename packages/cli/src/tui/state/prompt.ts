import type { PermissionMode } from '@tongs/foundation';
import type { Key } from '../../terminal/keys.ts';
import { type Draft, EMPTY_DRAFT, expand, replace, rewrite } from '../editor/draft.ts';
import { edit } from '../editor/edit.ts';
import { onSearchKey, recall } from './history.ts';
import { accept, type Menu, mentionAt, menuOf } from './menu.ts';
import { draftColumns, type Effect, type State, type Step, send } from './state.ts';
import { submit } from './submit.ts';

const MODE_CYCLE: PermissionMode[] = ['default', 'acceptEdits', 'plan', 'auto'];
const DOUBLE_ESCAPE_MS = 600;
const DOUBLE_INTERRUPT_MS = 3000;

export function onPromptKey(before: State, key: Key): Step {
  if (before.search) return [onSearchKey(before, before.search, key)];
  const state = { ...before, keySheet: false };
  const menu = menuOf(state);
  const chosen = menu && onMenuKey(state, menu, key);
  if (chosen) return chosen;

  const { draft, status } = state;
  const repeated = (within: number): boolean =>
    state.lastKey.name === key.name && state.now - state.lastKey.at < within;
  if (key.name === 'text' && key.text === '?' && !draft.text) return [{ ...state, keySheet: !before.keySheet }];
  switch (key.name) {
    case 'enter':
      if (draft.text[draft.cursor - 1] === '\\')
        return withDraft(state, replace(draft, draft.cursor - 1, draft.cursor, '\n'));
      return sendDraft(state, 'steer');
    case 'alt+enter':
      return sendDraft(state, 'follow_up');
    case 'alt+up':
      return [state, send({ type: 'unqueue' })];
    case 'escape':
      if (before.keySheet) return [state];
      if (status.busy) return stop(state);
      return repeated(DOUBLE_ESCAPE_MS) ? [state, send({ type: 'prompt', text: '/rewind' })] : [state];
    case 'ctrl+c':
      if (draft.text) return withDraft({ ...state, recall: undefined }, rewrite(draft, ''));
      if (status.busy && state.run?.phase !== 'Stopping') return stop(state);
      return repeated(DOUBLE_INTERRUPT_MS)
        ? [state, { type: 'quit' }]
        : [{ ...state, hint: 'Press ctrl+c again to quit' }];
    case 'ctrl+d':
      if (!draft.text) return [state, { type: 'quit' }];
      break;
    case 'ctrl+b':
      if (state.tools.length) return [state, send({ type: 'background' })];
      break;
    case 'shift+tab': {
      const mode = MODE_CYCLE[(MODE_CYCLE.indexOf(status.mode) + 1) % MODE_CYCLE.length] ?? 'default';
      return [{ ...state, status: { ...status, mode } }, send({ type: 'set_mode', mode })];
    }
    case 'ctrl+r':
      return [{ ...state, search: { query: '', skip: 0 } }];
    case 'ctrl+g':
      return [state, { type: 'edit', text: expand(draft).text, extension: 'md' }];
    case 'ctrl+v':
      return [state, { type: 'paste_image' }];
  }
  const edited = edit(draft, key, draftColumns(state.size));
  if (edited) return withDraft(state, edited);
  if (key.name === 'up' || key.name === 'ctrl+p') return [recall(state, -1)];
  return [key.name === 'down' || key.name === 'ctrl+n' ? recall(state, 1) : state];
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

function sendDraft(state: State, delivery: 'steer' | 'follow_up'): Step {
  const { draft, status } = state;
  if (!draft.text.trim()) return status.paused ? [state, send({ type: 'resume' })] : [state];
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
