import type { AgentScope, PreparedCall } from '@tongs/foundation';
import { type Change, prepareChanges } from './change.ts';
import { keepLineEnds } from './line-ends.ts';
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
  return { target, before, text, whole: true, summary: `${before ? 'Rewrote' : 'Created'} ${target.name}.` };
}
