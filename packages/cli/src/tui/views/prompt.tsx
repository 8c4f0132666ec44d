import { MAIN_AGENT } from '@tongs/foundation';
import type { ReactNode } from 'react';
import { inert, oneLine } from '../../terminal/inert.ts';
import { clamp, pad, truncate, widthOf } from '../../terminal/layout.ts';
import { colour } from '../../terminal/style.ts';
import { keyFor, keySheet as sheetOfKeys } from '../bindings.ts';
import { duration } from '../duration.ts';
import { MAX_EDITED } from '../editor/draft.ts';
import { rowsOf } from '../editor/rows.ts';
import { found } from '../state/history.ts';
import { argumentHint, menuOf } from '../state/menu.ts';
import { SPIN_MS } from '../state/reduce.ts';
import { answersCommand, draftColumns, isSecret, ownCommand, type State } from '../state/state.ts';
import { Activity } from './activity.tsx';
import { List } from './list.tsx';
import { Field, Rows, Rule } from './parts.tsx';
import { StatusLine } from './status-line.tsx';

const SPINNER = '◐◓◑◒';
const MENU_ROWS = 9;
const SHEET_COLUMN = 37;

export function Prompt({ state }: { state: State }): ReactNode {
  const { size, search, keySheet } = state;
  const menu = menuOf(state);
  const sheet = keySheet ? sheetRows(size.columns).slice(0, Math.max(1, size.rows - 5)) : [];
  const footRows = menu ? clamp(size.rows - 6, 2, MENU_ROWS) : sheet.length || 1;
  const match = inert(found(state)?.slice(0, MAX_EDITED) ?? '');
  const draft = search
    ? { text: match, cursor: Math.max(0, match.toLowerCase().indexOf(search.query.toLowerCase())) }
    : { ...state.draft, ...(isSecret(state) && { text: '•'.repeat(state.draft.text.length) }) };
  const room = size.rows - footRows - 3;
  const draftRows = clamp(rowsOf(draft.text, draftColumns(size)).length, 1, Math.min(room - 1, size.rows >> 1));
  const paint = draft.text.startsWith('!') ? colour.warn : colour.muted;
  return (
    <>
      <Activity state={state} maxRows={room - draftRows} />
      <Rule label={ruleLabel(state)} paint={paint} />
      <Field draft={draft} maxRows={draftRows} ghost={ghostOf(state)} />
      <Rule paint={paint} />
      {menu && <List options={menu.choices} selected={menu.index} maxRows={footRows} />}
      {search && (
        <Rows rows={[`${colour.muted(match ? 'search history:' : 'no match for:')} ${oneLine(search.query)}`]} />
      )}
      {!menu && !search && (keySheet ? <Rows rows={sheet} /> : <StatusLine state={state} />)}
    </>
  );
}

function ghostOf(state: State): string {
  if (state.invitation && !state.run && !state.draft.text) return `${keyFor('send')} to ${state.invitation.words}`;
  return oneLine(argumentHint(state) ?? '');
}

function ruleLabel(state: State): string | undefined {
  const { run, retry, tools, status, now, size } = state;
  const stops = `${keyFor('stop')} to stop`;
  if (answersCommand(state))
    return colour.warn('Enter answers the command') + colour.muted(` · tab for a message · ${stops}`);
  if (!run) return undefined;
  const running = tools.findLast(({ agent }) => agent === MAIN_AGENT);
  if (status.paused)
    return (
      colour.warn(running || run.phase !== 'Working' ? 'Pausing' : 'Paused') +
      colour.muted(` · ${keyFor('send')} to go on · ${stops}`)
    );
  const elapsed = now - run.startedAt;
  const spinner = SPINNER.charAt(Math.floor(elapsed / (run.phase === 'Writing' ? 1000 : SPIN_MS)) % SPINNER.length);
  let doing: string =
    running?.name === 'bash' && run.phase !== 'Stopping' ? `Running ${oneLine(running.title)}` : run.phase;
  if (retry)
    doing = `Retrying${retry.at > now ? ` in ${Math.ceil((retry.at - now) / 1000)}s` : ''}, attempt ${retry.attempt}`;
  const end = `${retry ? '' : ` · ${duration(elapsed)}`}${ownCommand(state) ? ' · tab to answer it' : ''} · ${stops}`;
  return (
    colour.accent(`${spinner} ${truncate(doing, Math.min(60, size.columns - widthOf(end) - 8))}`) + colour.muted(end)
  );
}

function sheetRows(columns: number): string[] {
  const across = clamp(Math.floor(columns / SHEET_COLUMN), 1, 4);
  const cells = sheetOfKeys().map(([key, does]) => pad(colour.accent(pad(key, 13)) + colour.muted(does), SHEET_COLUMN));
  return Array.from({ length: Math.ceil(cells.length / across) }, (_, row) =>
    cells
      .slice(row * across, (row + 1) * across)
      .join('')
      .trimEnd(),
  );
}
