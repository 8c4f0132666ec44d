import { resolve } from 'node:path';
import type { ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import { type Access, OPAQUE_ACCESS, type OwnCall, type ToolResult } from '@tongs/foundation';

const NAMES: Partial<Record<ToolKind, string>> = {
  read: 'read',
  search: 'grep',
  edit: 'edit',
  delete: 'edit',
  move: 'edit',
  execute: 'bash',
  fetch: 'web_fetch',
};

/** An ACP call in tongs's terms. One that does not say what it touches is opaque, and so needs approval. */
export function ownCall(id: string, update: ToolCallUpdate, start: string): OwnCall {
  const input: Record<string, unknown> = typeof update.rawInput === 'object' ? { ...update.rawInput } : {};
  const access = accessOf(update, input, start);
  const name = NAMES[update.kind ?? 'other'] ?? 'acp_tool';
  // The title is the agent's own wording, and the person must see what would really run.
  const command = access[0]?.kind === 'command' ? access[0].command : undefined;
  return {
    call: { type: 'tool_call', id, name, input },
    title: command ?? update.title ?? name,
    access: access.length ? access : OPAQUE_ACCESS,
    preview: async () => (command ? { kind: 'command', command } : { kind: 'text', text: previewOf(update, input) }),
  };
}

function accessOf(
  { kind, locations, content }: ToolCallUpdate,
  input: Record<string, unknown>,
  start: string,
): Access[] {
  const named = [...(locations ?? []), ...(content ?? []).filter((item) => item.type === 'diff')];
  const paths = [...new Set(named.map(({ path }) => resolve(start, path)))];
  const { command, cwd, url } = input;
  switch (kind) {
    case 'read':
    case 'search':
      return paths.map((path) => ({ kind: 'read', path }));
    case 'edit':
    case 'delete':
    case 'move':
      return paths.map((path) => ({ kind: 'write', path }));
    case 'execute': {
      if (typeof command !== 'string') return [];
      return [{ kind: 'command', command, cwd: resolve(start, typeof cwd === 'string' ? cwd : '.') }];
    }
    case 'fetch':
      return typeof url === 'string' && URL.canParse(url) ? [{ kind: 'web', domain: new URL(url).hostname }] : [];
    default:
      return [];
  }
}

function previewOf({ content }: ToolCallUpdate, input: Record<string, unknown>): string {
  const edits = (content ?? []).flatMap((item) => (item.type === 'diff' ? `${item.path}\n${item.newText}` : []));
  return edits.join('\n\n') || JSON.stringify(input, null, 2);
}

export function resultOf({ content, status, rawOutput }: ToolCallUpdate): ToolResult {
  const lines = (content ?? []).flatMap((item) => {
    if (item.type === 'diff') return `Changed ${item.path}`;
    return item.type === 'content' && item.content.type === 'text' ? item.content.text : [];
  });
  return { text: lines.join('\n') || (rawOutput ? JSON.stringify(rawOutput) : ''), isError: status === 'failed' };
}
