import { type AgentScope, messageOf, type PreparedCall, ToolError } from '@tongs/foundation';
import { type Change, prepareChanges } from './change.ts';
import { isNotebook, locate, locateExisting, missing } from './location.ts';
import { applyHunks } from './patch-hunks.ts';
import { type Hunk, type Operation, parsePatch } from './patch-syntax.ts';
import { Target } from './target.ts';
import type { FilePorts } from './tools.ts';
import { wholeFile } from './write.ts';

interface Step {
  operation: Operation;
  target: Target;
  destination?: Target;
  apply?: typeof applyHunks;
}

export async function preparePatch(patch: string, scope: AgentScope, ports: FilePorts): Promise<PreparedCall> {
  const targetOf = (path: string): Target => new Target(path, scope, ports);
  const steps = withoutReplacedDeletes(parsePatch(patch)).map((operation): Step => {
    const target = new Target(operation.path, scope, ports, operation.kind === 'update' ? locateExisting : locate);
    const destination = operation.kind === 'update' && operation.moveTo ? targetOf(operation.moveTo) : undefined;
    return { operation, target, destination: destination?.path === target.path ? undefined : destination };
  });
  const targets = steps.flatMap(({ target, destination }) => (destination ? [target, destination] : target));
  const twice = targets.find((target, i) => targets.findIndex(({ real }) => real === target.real) < i);
  if (twice) throw new ToolError(`The patch names ${twice.name} twice. Put all of its hunks in one section.`);
  const cells = steps.some(({ target }) => isNotebook(target)) ? await import('./notebook-edits.ts') : undefined;
  for (const step of steps) if (cells && isNotebook(step.target)) step.apply = cells.patchNotebook;
  const title = `Patch ${targets.map(({ name }) => name).join(', ')}`;
  return prepareChanges(title, targets, () => steps.flatMap((step) => changesOf(step, ports)), ports);
}

/** Deleting a file and adding it again is how these models rewrite one. */
function withoutReplacedDeletes(operations: Operation[]): Operation[] {
  const added = new Set(operations.flatMap(({ kind, path }) => (kind === 'add' ? path : [])));
  return operations.filter(({ kind, path }) => kind !== 'delete' || !added.has(path));
}

function changesOf({ operation, target, destination, apply = applyHunks }: Step, ports: FilePorts): Change[] {
  if (operation.kind === 'add') return [wholeFile(target, operation.content, ports)];
  const before = operation.kind === 'update' && operation.hunks.length ? target.loadText() : target.load();
  if (!before) throw missing(target);
  const removal: Change = { target, before, text: undefined, summary: `Deleted ${target.name}.` };
  if (operation.kind === 'delete') return [removal];

  const { text, loose } = patched(target, before.text, operation.hunks, apply, ports);
  const remark = loose ? ' It was a loose match, ignoring whitespace and quotes.' : '';
  if (!destination) return [{ target, before, text, summary: `Edited ${target.name}.${remark}` }];
  const replaced = destination.loadText();
  destination.requireSeen(replaced);
  const summary = `Moved ${target.name} to ${destination.name}.${remark}`;
  return [{ target: destination, before: replaced, text, origin: before, summary }, removal];
}

function patched(
  target: Target,
  text: string,
  hunks: Hunk[],
  apply: typeof applyHunks,
  { secrets }: FilePorts,
): ReturnType<typeof applyHunks> {
  const unmask = (lines: string[]): string[] =>
    lines.length ? secrets.unmask(lines.join('\n'), text).split(/\r?\n/) : [];
  try {
    return apply(
      text,
      hunks.map((hunk) => ({ ...hunk, anchors: unmask(hunk.anchors), old: unmask(hunk.old), new: unmask(hunk.new) })),
    );
  } catch (error) {
    throw new ToolError(`No file was changed. In ${target.name}: ${messageOf(error)}`);
  }
}
