import type { ReactNode } from 'react';
import { bold, colour } from '../../terminal/style.ts';
import { commitOf } from '../state/commit.ts';
import { proposalOf } from '../state/dialog.ts';
import { DOCKED_DRAFT_ROWS, hasField, hasLongTitle, layoutOf, titleOf } from '../state/dialog-layout.ts';
import type { Dialog, State } from '../state/state.ts';
import { List } from './list.tsx';
import { Field, Placed, Rows, Rule } from './parts.tsx';

/** A question, docked under the transcript. Its body scrolls, and its choices stay in view. */
export function DialogView({ dialog, state }: { dialog: Dialog; state: State }): ReactNode {
  const { question, field, writing, held } = dialog;
  const { options, body, runOn, reason, listRows, bodyRows, maxScroll } = layoutOf(dialog, state);
  const focused = dialog.stage === 'focused';
  const top = Math.min(dialog.scroll, maxScroll);
  const position = colour.warn(
    `${top < maxScroll ? '↓' : '↑'} rows ${top + 1}-${top + bodyRows} of ${body.length} · pgup/pgdn to scroll`,
  );
  const waiting = state.dialogs.length > 1 ? colour.muted(` (1 of ${state.dialogs.length})`) : '';
  const dangerous = question.kind === 'permission' && question.risk === 'dangerous';
  const secret = question.kind === 'text' && question.secret;
  const typed = secret ? { ...field, text: '•'.repeat(field.text.length) } : field;
  const ghost = field.text || question.kind === 'text' ? '' : writing ? 'your words for the model' : 'type to filter';
  const input = focused && hasField(dialog) && <Field draft={typed} maxRows={1} ghost={ghost} />;
  const title =
    question.kind !== 'permission' && hasLongTitle(dialog, state.size.columns) ? 'Question' : titleOf(dialog);
  const shown = body.slice(top, top + bodyRows);
  const pressed = held ? options.findIndex(({ digit }) => digit === held) : -1;
  const selected = pressed < 0 ? dialog.index : pressed;
  return (
    <>
      <Rows rows={['']} />
      <Rule label={bold(title) + waiting} paint={dangerous ? colour.bad : colour.accent} />
      <Placed
        runOn={shown.slice(1).flatMap((_, y) => (runOn.has(top + y) ? y : []))}
        rows={[...shown, ...(maxScroll ? [position] : []), ...reason, ...(body.length ? [''] : [])]}
      />
      {!writing && input}
      {(question.kind === 'permission' || question.kind === 'choice') && (
        <List
          options={options}
          selected={focused && dialog.commit.file === undefined ? selected : undefined}
          maxRows={listRows}
        />
      )}
      {writing && input}
      <Rows
        rows={[
          focused
            ? colour.muted(keysOf(dialog, state))
            : colour.warn(`${bold('Press tab to answer')} · keys go to your draft`),
        ]}
      />
      {!focused && <Rule />}
      {!focused && <Field draft={state.draft} maxRows={DOCKED_DRAFT_ROWS} />}
    </>
  );
}

function keysOf({ question, writing, commit }: Dialog, { draft, status }: State): string {
  if (writing) return 'enter to send · esc to go back';
  const keys = [
    commit.file !== undefined
      ? 'space to tick or untick'
      : question.kind === 'text'
        ? 'enter to confirm'
        : 'enter to choose',
    question.kind === 'permission' ? 'esc to decline' : 'esc to cancel',
    commitOf(question) && commit.file === undefined && '↑ to untick files',
    proposalOf(question) !== undefined && (commitOf(question) ? 'e to edit the message' : 'e to amend'),
    draft.text && 'tab to your draft',
    status.queued.length > 0 && `${status.queued.length} queued`,
    status.model && status.mode !== 'default' && `${status.mode} mode`,
  ];
  return keys.filter(Boolean).join(' · ');
}
