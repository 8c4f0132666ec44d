import type { PermissionMode } from '@tongs/foundation';
import { counted, dollars } from '@tongs/foundation/text';
import type { ReactNode } from 'react';
import { oneLine } from '../../terminal/inert.ts';
import { pad, widthOf } from '../../terminal/layout.ts';
import { colour, type Paint } from '../../terminal/style.ts';
import type { State } from '../state/state.ts';
import { shortModel } from '../transcript/block-lines.ts';
import { Rows } from './parts.tsx';

const CONTEXT_WARNING_PERCENT = 80;

function modePaint(mode: PermissionMode): Paint {
  return {
    default: colour.muted,
    acceptEdits: colour.good,
    plan: colour.accent,
    auto: colour.warn,
    bypassPermissions: colour.bad,
  }[mode];
}

export function StatusLine({ state: { status, hint, size, draft } }: { state: State }): ReactNode {
  if (hint) return <Rows rows={[colour.warn(oneLine(hint))]} />;
  if (draft.text.startsWith('!')) return <Rows rows={[colour.warn('Runs in your shell; the model sees the output')]} />;
  // Until the agent has reported, the mode is not known.
  if (!status.model) return <Rows rows={['']} />;

  const { mode, model, effort, branch, contextTokens, usableTokens, costUsd, tasks, mcpServers = [] } = status;
  const percent = usableTokens ? Math.round((100 * (contextTokens ?? 0)) / usableTokens) : undefined;
  const down = mcpServers.filter((server) => server.status === 'failed' || server.status === 'needs-auth').length;
  // When the window is narrow, the highest rank goes first.
  let fields = [
    { rank: 0, text: mode, paint: modePaint(mode) },
    { rank: 1, text: shortModel(model) },
    { rank: 5, text: effort && `${effort} effort` },
    { rank: 6, text: branch },
    {
      rank: 2,
      text: percent !== undefined && `context ${percent}%`,
      paint: (percent ?? 0) >= CONTEXT_WARNING_PERCENT ? colour.warn : undefined,
    },
    { rank: 3, text: typeof costUsd === 'number' && dollars(costUsd) },
    { rank: 4, text: !!tasks && counted(tasks, 'task') },
    { rank: 5, text: down > 0 && `${counted(down, 'MCP server')} down`, paint: colour.warn },
  ].flatMap(({ rank, text, paint = colour.muted }) => (text ? { rank, text: paint(oneLine(text)) } : []));

  const line = (): string => fields.map(({ text }) => text).join(colour.muted(' · '));
  for (let rank = 6; rank > 0 && widthOf(line()) > size.columns - 3; rank--)
    fields = fields.filter((field) => field.rank < rank);
  return <Rows rows={[pad(line(), size.columns - 2) + colour.muted('?')]} />;
}
