// Trust in one program that runs a project's code, for a project that gave no other reason to ask.
import type { Workspace } from '../settings/index.ts';

type Project = Pick<Workspace, 'database' | 'root' | 'trusted'>;

interface Program {
  path: string;
  /** A yes holds only as long as this stays the same. */
  stamp: string;
}

/** Nothing if the person has yet to be asked. */
export function programTrust({ database, root, trusted }: Project, { path, stamp }: Program): boolean | undefined {
  if (trusted) return true;
  if (database.get('SELECT 1 FROM trust WHERE project = ? AND trusted = 0', root)) return false;
  const known = database.get<{ trusted: number; stamp: string }>(
    'SELECT trusted, stamp FROM program_trust WHERE project = ? AND program = ?',
    root,
    path,
  );
  if (known?.trusted === 0) return false;
  return known?.stamp === stamp ? true : undefined;
}

export function rememberProgramTrust({ database, root }: Project, { path, stamp }: Program, trusted: boolean): void {
  database.run('INSERT OR REPLACE INTO program_trust VALUES (?, ?, ?, ?)', root, path, Number(trusted), stamp);
}
