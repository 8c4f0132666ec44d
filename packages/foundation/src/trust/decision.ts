import type { Asking } from '../contracts/question.ts';
import type { Workspace } from '../settings/index.ts';
import { partOf, type Supplier, takeInventory } from './inventory.ts';
import { storedTrust, storeTrust } from './stored.ts';

type Project = Supplier & Pick<Workspace, 'database' | 'warn'>;

const MAX_NAMED = 5;

/** Whether the project may supply more than instructions and restrictions. The person is asked once for each state of it. */
export async function settleTrust(workspace: Project, asking?: Asking): Promise<boolean> {
  const { tree, database, warn } = workspace;
  const inventory = takeInventory(workspace);
  if (!inventory) return false;
  const stamp = JSON.stringify(inventory);
  const known = storedTrust(database, tree.project);

  let trusted = known?.stamp === stamp ? known.trusted : undefined;
  if (trusted === undefined && (known || asking)) {
    const { digestsOf, trustQuestion } = await import('./review.ts');
    const digests = digestsOf(inventory);
    const changed = Object.keys(digests).filter((name) => digests[name] !== known?.digests[name]);
    if (known && !changed.length) trusted = known.trusted;
    else {
      const answer = await asking?.ask(trustQuestion(inventory, known ? changed : []), asking.signal);
      if (answer !== undefined) trusted = answer === 'trust';
    }
    if (trusted !== undefined) storeTrust(database, tree.project, { trusted, stamp, digests });
  }
  if (trusted) return true;

  const paths = [...Object.keys(inventory.settings), ...Object.keys(inventory.files)];
  const parts = [...new Set(paths.map((path) => partOf(path)[0]))];
  const named = parts.slice(0, MAX_NAMED).join(', ') + (parts.length > MAX_NAMED ? ' and more' : '');
  warn(
    `This project is not trusted, so only its instructions and its deny and ask rules apply. To use ${named}, pass --trust.`,
  );
  return false;
}

/** The next start asks again. */
export function forgetTrust({ database, tree }: Pick<Workspace, 'database' | 'tree'>): void {
  database.run('DELETE FROM trust WHERE project = ?', tree.project);
  database.run('DELETE FROM program_trust WHERE project = ?', tree.project);
}
