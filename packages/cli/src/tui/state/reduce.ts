import type { Key } from '../../terminal/keys.ts';
import { actionOf } from '../bindings.ts';
import { attach, rewrite } from '../editor/draft.ts';
import { onEvent } from './agent-events.ts';
import { dialogDue, onDialogEdited, onDialogKey, settleDialog } from './dialog.ts';
import { onPagerKey, openPager } from './pager.ts';
import { onPromptKey } from './prompt.ts';
import { openReview, toReview } from './review.ts';
import type { Action, State, Step } from './state.ts';
import { sendMessage, submit } from './submit.ts';

export const SPIN_MS = 250;

/** All of the interface's logic. It does no I/O, and returns the same state if nothing on screen changes. */
export function reduce(state: State, action: Action, now: number): Step {
  const [acted, ...effects] = act(state, action, now);
  const [settled, ...more] = settleDialog(acted, now);
  return [settled, ...effects, ...more];
}

/** When the state next needs a `tick`. An idle one never does. */
export function nextTick(state: State): number | undefined {
  const { run, dialogs, pager, now } = state;
  if (pager || state.reviewing) return undefined;
  if (dialogs.length) return dialogDue(state);
  if (!run) return undefined;
  // Streaming text is motion enough, and only the timer needs to move.
  const period = run.phase === 'Writing' ? 1000 : SPIN_MS;
  return now + period - ((now - run.startedAt) % period);
}

function act(state: State, action: Action, now: number): Step {
  switch (action.type) {
    case 'key': {
      const [next, ...effects] = onKey({ ...state, now, hint: undefined }, action.key);
      return [{ ...next, lastKey: { name: action.key.name, at: now } }, ...effects];
    }
    case 'event':
      return onEvent(state, action.event, now);
    case 'tick':
      return [{ ...state, now }];
    case 'report':
      return [{ ...state, terminal: { ...state.terminal, ...action.report } }];
    case 'resize':
      return state.pager
        ? [{ ...state, size: action.size }, { type: 'open_pager' }]
        : [{ ...state, size: action.size }];
    case 'submit':
      return submit(state, { text: action.text }, 'steer');
    case 'history':
      return [{ ...state, history: [...action.entries, ...state.history] }];
    case 'pager':
      return [{ ...state, pager: openPager(state, action.rows) }];
    case 'image':
      return [{ ...state, draft: attach(state.draft, action.image) }];
    case 'review_closed': {
      // The keys that closed the screen are not meant for a question that waited behind it.
      const closed = { ...state, now, reviewing: false, lastKey: { name: '', at: now } };
      return action.message ? sendMessage(closed, { text: action.message }, 'steer') : [closed];
    }
    case 'hint':
      return [{ ...state, hint: action.text }];
    case 'edited':
      if (action.dialogId) return onDialogEdited(state, action.dialogId, action.text);
      return [action.text === undefined ? state : { ...state, draft: rewrite(state.draft, action.text.trimEnd()) }];
  }
}

function onKey(state: State, key: Key): Step {
  const action = actionOf(key.name);
  if (action === 'suspend') return [state, { type: 'suspend' }];
  if (state.reviewing) return [state, toReview((screen) => screen.press(key))];
  if (state.pager) return [{ ...state, pager: onPagerKey(state.pager, key, state.size) }];
  if (action === 'transcript') return [state, { type: 'open_pager' }];
  if (action === 'diff') return openReview(state);
  if (action === 'redraw') return [state, { type: 'redraw' }];
  return onDialogKey(state, key) ?? onPromptKey(state, key);
}
