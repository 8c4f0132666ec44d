import { type ChangedFile, UserError } from '@tongs/foundation';
import { isSecretFile } from '@tongs/foundation/paths';
import { findProgram, type GitCall, runProgram } from '@tongs/foundation/processes';
import { parsePatch } from 'diff';
import { isGenerated } from './generated.ts';

/** A pull request's description and files, as `gh` gives them. Nothing is fetched or checked out. */
export async function pullRequest(name: string, call: GitCall): Promise<{ about: string; files: ChangedFile[] }> {
  const program = findProgram('gh', call.env);
  if (!program) throw new UserError('gh is not installed. /review-pr without a number reviews this branch.');
  const gh = async (...args: string[]): Promise<string> => {
    const { code, stdout, stderr } = await runProgram(program, ['pr', ...args, '--', name], call);
    if (code !== 0) throw new UserError(`gh could not get the pull request ${name}: ${stderr.trim()}`);
    return stdout;
  };
  const [about, patch] = await Promise.all([gh('view'), gh('diff', '--color=never')]);
  const files = parsePatch(patch).flatMap(({ oldFileName: old, newFileName: fresh, hunks }): ChangedFile[] => {
    const change = old === '/dev/null' ? 'create' : fresh === '/dev/null' ? 'delete' : 'update';
    const path = (change === 'delete' ? old : fresh)?.replace(/^[ab]\//, '');
    if (!path) return [];
    const shown = isSecretFile(path) ? [] : hunks;
    const count = (sign: string): number =>
      shown.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
    const note = shown === hunks ? undefined : 'it may hold secrets';
    return [
      {
        path,
        change,
        added: count('+'),
        removed: count('-'),
        hunks: shown,
        version: '',
        note,
        generated: isGenerated(path),
      },
    ];
  });
  return { about, files };
}
