import { type SlashResult, UserError } from '@tongs/foundation';
import { codeSpan } from '@tongs/foundation/markdown';
import { isFolder } from '@tongs/foundation/paths';
import { folderAt } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

/** Permissions and the sandbox read the option anew for each call. */
export function addDirCommand(
  typed: string,
  { workspace, options, main, text }: Pick<Host, 'workspace' | 'options' | 'main' | 'text'>,
): SlashResult {
  if (!typed) throw new UserError('Name the folder: /add-dir FOLDER');
  // As typed, or as a shell, a dropped file or the completion of `@` would have written it.
  const folder = [typed, typed.replace(/^@?(["']?)(.*)\1$/s, '$2').replaceAll('\\ ', ' ')]
    .map((path) => folderAt(workspace, path))
    .find(isFolder);
  if (!folder) throw new UserError(`${typed} is not a folder. Give one that exists.`);
  options.addDirs = [...new Set([...(options.addDirs ?? []), folder])];
  main.note(text('reminders/folder-added', { folder }));
  return {
    output: `${codeSpan(folder)} now counts as part of the project. Undo covers edits there, but not what commands change.`,
  };
}
