import { type AgentScope, type PreparedCall, ToolError } from '@tongs/foundation';
import { type Change, prepareChanges } from './change.ts';
import { keepLineEnds } from './line-ends.ts';
import { isNotebook } from './location.ts';
import { parseNotebook } from './notebook.ts';
import { Target } from './target.ts';
import type { FilePorts, WriteInput } from './tools.ts';

export function prepareWrite({ file_path, content }: WriteInput, scope: AgentScope, ports: FilePorts): PreparedCall {
  const target = new Target(file_path, scope, ports);
  return prepareChanges(`Write ${target.name}`, [target], () => [wholeFile(target, content, ports)], ports);
}

export function wholeFile(target: Target, content: string, { secrets }: FilePorts): Change {
  const before = target.loadText();
  target.requireSeen(before);
  const old = before?.text ?? '';
  const text = keepLineEnds(secrets.unmask(content, old), old);
  // `read` shows a notebook as cells, which is not what the file holds.
  if (isNotebook(target) && parseNotebook(old) && !parseNotebook(text))
    throw new ToolError(`${target.name} was not changed: that is not a notebook's JSON. Edit its cells instead.`);
  return { target, before, text, whole: true, summary: `${before ? 'Rewrote' : 'Created'} ${target.name}.` };
}
