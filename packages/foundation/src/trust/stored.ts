import type { Database } from '../storage/index.ts';

/** The person's answer on a project, and what it was given for. */
export interface StoredTrust {
  trusted: boolean;
  /** The files' sizes and times, which spare reading them. */
  stamp: string;
  digests: Record<string, string>;
}

export function storedTrust(database: Database, project: string): StoredTrust | undefined {
  const row = database.get<{ trusted: number; stamp: string; digests: string }>(
    'SELECT * FROM trust WHERE project = ?',
    project,
  );
  return row && { trusted: row.trusted === 1, stamp: row.stamp, digests: JSON.parse(row.digests) };
}

/** Each subfolder and worktree shows a part of the project, so what got the same answer before is kept. */
export function storeTrust(database: Database, project: string, { trusted, stamp, digests }: StoredTrust): void {
  const before = storedTrust(database, project);
  const all = JSON.stringify({ ...(before?.trusted === trusted && before.digests), ...digests });
  database.run('INSERT OR REPLACE INTO trust VALUES (?, ?, ?, ?)', project, Number(trusted), stamp, all);
}
