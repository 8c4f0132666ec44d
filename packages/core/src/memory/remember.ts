import { type AgentScope, type PreparedCall, ToolError } from '@tongs/foundation';
import { collapseSpace } from '@tongs/foundation/text';
import { type Change, prepareChanges } from '../files/change.ts';
import { lineEndAt, withLf } from '../files/line-ends.ts';
import { Target } from '../files/target.ts';
import type { FilePorts } from '../files/tools.ts';

const MAX_LENGTH = 2000;

/** Adds `words` to the end of an instruction file, as one item of a list. */
export function prepareRemember(path: string, words: string, scope: AgentScope, ports: FilePorts): PreparedCall {
  const line = `- ${collapseSpace(words)
    .trim()
    .replace(/^[-*] /, '')}`;
  if (line === '- ') throw new ToolError('Say what to remember.');
  if (line.length > MAX_LENGTH) throw new ToolError('A line to remember is limited to 2,000 characters.');
  if (ports.secrets.mask(line) !== line) throw new ToolError('That holds a secret, so it was not saved.');
  const target = new Target(path, scope, ports);
  const plan = (): Change[] => {
    const before = target.loadText();
    const old = before?.text ?? '';
    const lines = withLf(old).trimEnd().split('\n');
    if (lines.includes(line)) throw new ToolError(`${target.name} already says that.`);
    const end = lineEndAt(old, old.length);
    const closing = old && !old.endsWith('\n') ? end : '';
    const gap = /^(?:\s*[-*] |$)/.test(lines.at(-1) ?? '') || /\n\r?\n$/.test(old) ? '' : end;
    return [{ target, before, text: old + closing + gap + line + end, summary: `Added to ${target.name}.` }];
  };
  return prepareChanges(`Remember in ${target.name}`, [target], plan, ports);
}
