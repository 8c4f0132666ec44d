// The agent's events, in an editor's terms.
import { resolve } from 'node:path';
import type { SessionUpdate, ToolCallContent, ToolKind } from '@agentclientprotocol/sdk';
import {
  type AgentEvent,
  type FileDiff,
  type LoggedMessage,
  MAIN_AGENT,
  type Preview,
  type Status,
  type ToolCall,
  type ToolDisplay,
  type ToolMessage,
  textOf,
} from '@tongs/foundation';
import { leavesConversation } from './input.ts';

const KINDS = new Map<string, ToolKind>([
  ['read', 'read'],
  ['write', 'edit'],
  ['edit', 'edit'],
  ['apply_patch', 'edit'],
  ['glob', 'search'],
  ['grep', 'search'],
  ['bash', 'execute'],
  ['web_fetch', 'fetch'],
  ['web_search', 'fetch'],
  ['agent', 'think'],
  ['todo', 'think'],
  ['present_plan', 'switch_mode'],
]);

export const kindOf = (tool: string): ToolKind => KINDS.get(tool) ?? 'other';
export const textContent = (text: string): ToolCallContent => ({ type: 'content', content: { type: 'text', text } });

const chunk = (from: 'user_message' | 'agent_message' | 'agent_thought', text: string): SessionUpdate => ({
  sessionUpdate: `${from}_chunk`,
  content: { type: 'text', text },
});

export const aside = (text: string): SessionUpdate => chunk('agent_message', `\n\n> ${text}\n\n`);

export function updatesFor(event: AgentEvent, cwd: string): SessionUpdate[] {
  // Of a sub-agent the editor sees the tool calls, which it may be asked to approve, and not the words.
  if (event.agent !== MAIN_AGENT && !['tool_start', 'tool_end', 'notice'].includes(event.type)) return [];
  switch (event.type) {
    case 'delta':
      return [chunk(event.channel === 'text' ? 'agent_message' : 'agent_thought', event.text)];
    case 'output':
      return [chunk('agent_message', event.text)];
    case 'notice':
      return [aside(event.text)];
    case 'retry':
      return [aside(`${event.cause} Trying again.`)];
    case 'tool_start':
      return [callStarted(event.call, event.title, cwd)];
    case 'tool_end':
      return [callEnded(event.message, event.display, cwd)];
    case 'status':
      return statusUpdates(event.status);
    case 'history':
      return historyUpdates(event.messages, cwd);
    case 'slash_commands': {
      const availableCommands = event.commands
        .filter(({ name }) => !leavesConversation(`/${name}`))
        .map(({ name, description, argumentHint: hint }) => ({
          name,
          description,
          input: hint ? { hint } : undefined,
        }));
      return [{ sessionUpdate: 'available_commands_update', availableCommands }];
    }
    default:
      return [];
  }
}

export function previewContent(preview: Preview, cwd: string): ToolCallContent[] {
  if (preview.kind === 'diff') return diffContent(preview.files, cwd);
  return (preview.kind === 'text' ? [preview.text] : [preview.command, preview.warning ?? []].flat()).map(textContent);
}

function diffContent(files: FileDiff[], cwd: string): ToolCallContent[] {
  const without = (sign: string, lines: string[]): string =>
    lines.map((line) => (line.startsWith(sign) ? '' : `${line.slice(1)}\n`)).join('');
  return files.flatMap(({ path, change, hunks }) =>
    hunks.map(({ lines }) => ({
      type: 'diff',
      path: resolve(cwd, path),
      oldText: change === 'create' ? null : without('+', lines),
      newText: without('-', lines),
    })),
  );
}

function callStarted({ id, name, input }: ToolCall, title: string, cwd: string): SessionUpdate {
  const locations = typeof input.file_path === 'string' ? [{ path: resolve(cwd, input.file_path) }] : undefined;
  return {
    sessionUpdate: 'tool_call',
    toolCallId: id,
    title,
    kind: kindOf(name),
    status: 'pending',
    locations,
    rawInput: input,
  };
}

function callEnded(message: ToolMessage, display: ToolDisplay | undefined, cwd: string): SessionUpdate {
  const details = display?.details;
  return {
    sessionUpdate: 'tool_call_update',
    toolCallId: message.callId,
    title: display?.title,
    status: message.isError ? 'failed' : 'completed',
    content: details?.kind === 'diff' ? diffContent(details.files, cwd) : [textContent(textOf(message))],
  };
}

function statusUpdates({ mode, todos }: Partial<Status>): SessionUpdate[] {
  const updates: SessionUpdate[] = mode ? [{ sessionUpdate: 'current_mode_update', currentModeId: mode }] : [];
  const entries = todos?.map(
    ({ text, status }) =>
      ({ content: text, priority: 'medium', status: status === 'done' ? 'completed' : status }) as const,
  );
  return entries ? [...updates, { sessionUpdate: 'plan', entries }] : updates;
}

function historyUpdates(messages: LoggedMessage[], cwd: string): SessionUpdate[] {
  return messages.flatMap(({ message, display }) => {
    if (message.role === 'user') return message.typed === undefined ? [] : chunk('user_message', message.typed);
    if (message.role === 'tool') return callEnded(message, display, cwd);
    return message.content.flatMap((part) => {
      if (part.type === 'tool_call') return callStarted(part, part.name, cwd);
      if (part.type === 'opaque' || !part.text) return [];
      return chunk(part.type === 'text' ? 'agent_message' : 'agent_thought', part.text);
    });
  });
}
