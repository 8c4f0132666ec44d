// Trust in one program that runs a project's code, for a project that gave no other reason to ask.
import type { Workspace } from '../settings/index.ts';
import { storedTrust } from './stored.ts';

type Project = Pick<Workspace, 'database' | 'tree' | 'trusted'>;

interface Program {
  path: string;
  /** A yes holds only as long as this stays the same. */
  stamp: string;
}

/** Nothing if the person has yet to be asked. */
export function programTrust({ database, tree, trusted }: Project, { path, stamp }: Program): boolean | undefined {
  if (trusted) return true;
  if (storedTrust(database, tree.project)?.trusted === false) return false;
  const known = database.get<{ trusted: number; stamp: string }>(
    'SELECT trusted, stamp FROM program_trust WHERE project = ? AND program = ?',
    tree.project,
    path,
  );
  if (known?.trusted === 0) return false;
  return known?.stamp === stamp ? true : undefined;
}

export function rememberProgramTrust({ database, tree }: Project, { path, stamp }: Program, trusted: boolean): void {
  database.run('INSERT OR REPLACE INTO program_trust VALUES (?, ?, ?, ?)', tree.project, path, Number(trusted), stamp);
}
