import type { Ask } from '../contracts/question.ts';
import type { Workspace } from '../settings/index.ts';
import { takeInventory } from './inventory.ts';

type Project = Pick<Workspace, 'root' | 'userHome' | 'layers' | 'database' | 'warn'>;

const MAX_NAMED = 5;

/** Whether the project may supply more than instructions and deny rules. The person is asked once for each state of it. */
export async function settleTrust(
  { root, userHome, layers, database, warn }: Project,
  asking?: { ask: Ask; signal: AbortSignal },
): Promise<boolean> {
  const inventory = takeInventory(root, userHome, layers);
  if (!inventory) return false;
  const stamp = JSON.stringify(inventory);
  const known = database.get<{ trusted: number; stamp: string; digests: string }>(
    'SELECT * FROM trust WHERE project = ?',
    root,
  );

  let trusted = known?.stamp === stamp ? known.trusted === 1 : undefined;
  if (trusted === undefined && (known || asking)) {
    const { digestsOf, trustQuestion } = await import('./review.ts');
    const digests = digestsOf(root, inventory);
    const before: Record<string, string> = JSON.parse(known?.digests ?? '{}');
    const changed = Object.keys(digests).filter((path) => digests[path] !== before[path]);
    if (known && !changed.length) trusted = known.trusted === 1;
    else {
      const answer = await asking?.ask(trustQuestion(root, inventory, known ? changed : []), asking.signal);
      if (answer !== undefined) trusted = answer === 'trust';
    }
    if (trusted !== undefined)
      database.run(
        'INSERT OR REPLACE INTO trust VALUES (?, ?, ?, ?)',
        root,
        Number(trusted),
        stamp,
        JSON.stringify(digests),
      );
  }
  if (trusted) return true;

  const paths = [...Object.keys(inventory.settings), ...Object.keys(inventory.files)];
  const parts = [...new Set(paths.map((path) => path.split('/').slice(0, 2).join('/')))];
  const named = parts.slice(0, MAX_NAMED).join(', ') + (parts.length > MAX_NAMED ? ' and more' : '');
  warn(`This project is not trusted, so only its instructions and deny rules apply. To use ${named}, pass --trust.`);
  return false;
}

/** The next start asks again. */
export function forgetTrust({ database, root }: Pick<Workspace, 'database' | 'root'>): void {
  database.run('DELETE FROM trust WHERE project = ?', root);
  database.run('DELETE FROM program_trust WHERE project = ?', root);
}
