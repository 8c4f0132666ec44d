import { type HookContext, UserError } from '@tongs/foundation';
import { keepLineEnds, lineEndAt, withLf } from '../files/line-ends.ts';
import { saveFile } from '../files/save.ts';
import { Target } from '../files/target.ts';
import type { FilePorts } from '../files/tools.ts';

/** Opens a Markdown file in the person's editor, and saves what comes back. Resolves to whether it changed. */
export async function editByHand(path: string, { scope, signal }: HookContext, ports: FilePorts): Promise<boolean> {
  const target = new Target(path, scope, ports);
  const before = target.loadText();
  const old = before?.text ?? '';
  const edited = await scope.ask({ kind: 'edit', title: target.name, text: old, extension: 'md' }, signal);
  if (edited === undefined || withLf(edited).trimEnd() === withLf(old).trimEnd()) return false;
  if (target.load()?.text !== before?.text)
    throw new UserError(`${target.name} changed meanwhile, and was left as it is. Your version:\n\n${edited}`);
  saveFile(target.real, target.encode(keepLineEnds(edited.replace(/(?<!\n)$/, lineEndAt(old, 0)), old), before));
  return true;
}
