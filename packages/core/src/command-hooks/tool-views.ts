import { resolve } from 'node:path';
import {
  type Access,
  claudeToolName,
  ownToolName,
  type PermissionRequest,
  type ToolCall,
  type ToolResult,
} from '@tongs/foundation';
import { shellQuote } from '@tongs/foundation/text';

const PATCHED_FILE = /^[^\S\n]*\*\*\* (Add File|Update File|Delete File|Move to): *(?! )(.*\S)/gim;

/** A call as a hook written for Claude Code expects it. */
export interface ToolView {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

export function viewOf({ name, input }: ToolCall, cwd: string): ToolView {
  const { file_path } = input;
  const tool_input = typeof file_path === 'string' ? { ...input, file_path: resolve(cwd, file_path) } : input;
  return { tool_name: claudeToolName(name), tool_input };
}

/** The calls that Claude Code would make in place of one of tongs's own tools, so that a guard on those still holds. */
export function standInsFor({ name, input }: ToolCall, cwd: string): ToolView[] {
  if (name === 'commit' && typeof input.message === 'string') {
    const command = `git commit${input.amend ? ' --amend' : ''} -m ${shellQuote(input.message)}`;
    return [{ tool_name: 'Bash', tool_input: { command } }];
  }
  if (name === 'pull_request') {
    const quote = (text: unknown): string => shellQuote(String(text ?? ''));
    const { title, body, message = title } = input;
    const commands = [
      `git commit -m ${quote(message)}`,
      'git push',
      `gh pr create --title ${quote(title)} --body ${quote(body)}`,
    ];
    return commands.map((command) => ({ tool_name: 'Bash', tool_input: { command } }));
  }
  if (name !== 'apply_patch') return [];
  const patch = Object.values(input).join('\n');
  const headers = [...patch.matchAll(PATCHED_FILE)];
  return headers.map(({ 1: action = '', 2: path = '', index }, i) => {
    const lines = patch.slice(index, headers[i + 1]?.index).split('\n');
    const marked = (mark: string): string =>
      lines.flatMap((line) => (line[0] === mark ? line.slice(1) : [])).join('\n');
    const file_path = resolve(cwd, path);
    return /^add/i.test(action)
      ? { tool_name: 'Write', tool_input: { file_path, content: marked('+') } }
      : { tool_name: 'Edit', tool_input: { file_path, old_string: marked('-'), new_string: marked('+') } };
  });
}

/** The view as permission rules see it, for a hook's `if`. */
export function requestOf({ tool_name, tool_input: input }: ToolView, cwd: string): PermissionRequest {
  const tool = ownToolName(tool_name);
  const { command, url, file_path, path = '.' } = input;
  const access = (): Access => {
    if (tool === 'bash') return { kind: 'command', command: String(command), cwd };
    if (tool === 'edit' || tool === 'write') return { kind: 'write', path: String(file_path) };
    if (['read', 'glob', 'grep'].includes(tool)) return { kind: 'read', path: resolve(cwd, String(file_path ?? path)) };
    if (tool === 'web_fetch' && URL.canParse(String(url)))
      return { kind: 'web', domain: new URL(String(url)).hostname };
    return { kind: 'external' };
  };
  return { tool, input, access: [access()] };
}

export function responseOf({ tool_name, tool_input }: ToolView, { text }: ToolResult): Record<string, unknown> {
  if (tool_name === 'Bash') return { stdout: text, stderr: '', interrupted: false };
  return { success: true, filePath: tool_input.file_path, output: text };
}

/** The text of a response that a hook has replaced. */
export function textOfResponse(response: unknown): string {
  if (typeof response === 'string') return response;
  const { stdout, stderr, output } = response as Record<string, unknown>;
  const texts = [stdout, stderr, output].filter((text) => typeof text === 'string');
  return texts.length ? texts.filter(Boolean).join('\n') : JSON.stringify(response);
}
