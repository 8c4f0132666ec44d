import { type AgentScope, messageOf, type PreparedCall, ToolError } from '@tongs/foundation';
import { type Change, prepareChanges } from './change.ts';
import { isNotebook, locateExisting, missing } from './location.ts';
import { replaceIn } from './replace.ts';
import { Target } from './target.ts';
import type { EditInput, FilePorts, Replacement } from './tools.ts';

export async function prepareEdit(input: EditInput, scope: AgentScope, ports: FilePorts): Promise<PreparedCall> {
  const target = new Target(input.file_path, scope, ports, locateExisting);
  const notebooks = isNotebook(target) ? await import('./notebook-edits.ts') : undefined;
  const prepared = (plan: () => Change): PreparedCall =>
    prepareChanges(`Edit ${target.name}`, [target], () => [plan()], ports);
  if (notebooks && !input.old_string && !input.edits?.length && (input.new_source !== undefined || input.edit_mode))
    return prepared(() => cellEdited(target, input, notebooks.editCell, ports));
  const edits = replacementsOf(input);
  const replace: typeof replaceIn = notebooks
    ? (json, edit) => notebooks.replaceInNotebook(json, edit, input.cell_id)
    : replaceIn;
  return prepared(() => edited(target, edits, replace, ports));
}

function cellEdited(
  target: Target,
  input: EditInput,
  editCell: (json: string, input: EditInput) => string,
  { secrets }: FilePorts,
): Change {
  const before = target.loadText();
  if (!before) throw missing(target);
  const new_source = input.new_source && secrets.unmask(input.new_source, before.text);
  return { target, before, text: editCell(before.text, { ...input, new_source }), summary: `Edited ${target.name}.` };
}

function replacementsOf({ old_string, new_string, replace_all, edits = [] }: EditInput): Replacement[] {
  // Some models fill in every argument, the unused ones with empty strings.
  if (edits.length && !old_string && !new_string) return edits;
  if (old_string === undefined || new_string === undefined) {
    throw new ToolError('Invalid arguments for edit. Give both old_string and new_string, or a list of edits.');
  }
  return [{ old_string, new_string, replace_all }, ...edits];
}

function edited(target: Target, edits: Replacement[], replace: typeof replaceIn, { secrets }: FilePorts): Change {
  const before = target.loadText();
  if (!before && edits[0]?.old_string) throw missing(target);
  const original = before?.text ?? '';
  let text = original;
  let count = 0;
  const ignored = new Set<string>();
  for (const [index, edit] of edits.entries()) {
    try {
      const old_string = secrets.unmask(edit.old_string, original);
      const new_string = secrets.unmask(edit.new_string, original);
      if (old_string === new_string) throw new ToolError('old_string and new_string are the same.');
      if (!old_string && text)
        throw new ToolError('old_string is empty, but the file is not. Name the text to replace.');
      const replaced = old_string ? replace(text, { ...edit, old_string, new_string }) : { text: new_string, count: 1 };
      text = replaced.text;
      count += replaced.count;
      if (replaced.ignoring) ignored.add(replaced.ignoring);
    } catch (error) {
      const which = edits.length > 1 ? `Edit ${index + 1} of ${edits.length}: ` : '';
      throw new ToolError(`${target.name} was not changed. ${which}${messageOf(error)}`);
    }
  }
  const places = count > 1 ? ` in ${count} places` : '';
  const loose = ignored.size
    ? ` It was a loose match, ignoring ${[...ignored].join(' and ')}; the file's own indentation was kept.`
    : '';
  return { target, before, text, whole: !original, summary: `Edited ${target.name}${places}.${loose}` };
}
