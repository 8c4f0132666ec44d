// A commit's content, staged in an index of its own, so that the user's stays as it is until the commit exists.
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ToolError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { statOf } from '@tongs/foundation/paths';
import { addedLines, PLAIN_DIFF } from '@tongs/foundation/processes';
import { letterOf, type PlannedFile } from './plan.ts';
import { Repository } from './repository.ts';

const MAX_ODD_TEXT_BYTES = 1024 * 1024;

export type FindSecrets = (text: string) => string[];

/** Gives `work` the repository with HEAD and `files` staged. Unless `lasting`, their objects go afterwards. */
export async function withDraft<Value>(
  repository: Repository,
  files: PlannedFile[],
  { lasting, signal }: { lasting?: boolean; signal: AbortSignal },
  work: (draft: Repository) => Promise<Value>,
): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), 'tongs-commit-'));
  try {
    const env: NodeJS.ProcessEnv = { ...repository.env, GIT_INDEX_FILE: join(folder, 'index') };
    if (!lasting) {
      const objects = resolve(
        repository.top,
        (await repository.ask(['rev-parse', '--git-path', 'objects'], signal)) ?? '',
      );
      env.GIT_ALTERNATE_OBJECT_DIRECTORIES = `"${objects.replace(/["\\]/g, '\\$&')}"`;
      env.GIT_OBJECT_DIRECTORY = folder;
    }
    const draft = new Repository(repository.top, env);
    const head = await repository.head(signal);
    if (head) await draft.git(['read-tree', head], signal);

    const gone = files.filter((file) => letterOf(file) === 'D');
    const kept = files.filter((file) => letterOf(file) !== 'D');
    // A staged mode counts even where the file system keeps none.
    const entries = [
      ...gone.map(({ path, headBlob, indexBlob }) => `0 ${headBlob ?? indexBlob ?? head}\t${path}\0`),
      ...kept.flatMap((file) => (file.staged === '.' ? [] : `${file.indexMode} ${file.indexBlob}\t${file.path}\0`)),
    ];
    const fresh = kept.flatMap(({ path, asStaged, unstaged }) => (asStaged || unstaged === '.' ? [] : `${path}\0`));
    if (entries.length) await draft.git(['update-index', '-z', '--index-info'], signal, entries.join(''));
    if (fresh.length) await draft.git(['update-index', '--add', '--replace', '-z', '--stdin'], signal, fresh.join(''));
    return await work(draft);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Throws if the draft adds a secret. */
export async function refuseSecrets(draft: Repository, find: FindSecrets, signal: AbortSignal): Promise<void> {
  const diff = (...flags: string[]) => draft.git(['diff', '--cached', ...PLAIN_DIFF, ...flags], signal);
  const patch = await diff('-U0');
  const texts = addedLines(patch).map(({ path, lines }) => ({ path, text: lines.join('\n') }));
  // Git takes UTF-16 for binary, and so it does any file that an attribute names.
  const counts = /^Binary files /m.test(patch) ? await diff('--numstat', '-z', '--diff-filter=AM') : '';
  for (const [, path = ''] of counts.matchAll(/(?:^|\0)-\t-\t([^\0]+)/g)) {
    const file = join(draft.top, path);
    const text = (statOf(file)?.size ?? 0) <= MAX_ODD_TEXT_BYTES && readTextFile(file);
    if (text && !text.includes('\0')) texts.push({ path, text });
  }
  const found = secretsAmong(texts, find);
  if (found) {
    throw new ToolError(
      `Nothing was committed: it would add what looks like a secret to ${found}. Take it out of the file. If it is no secret, the user can run \`git commit\` themselves.`,
    );
  }
}

/** The first few files that hold secrets, each with their names. */
export function secretsAmong(texts: { path: string; text: string }[], find: FindSecrets): string {
  const found = texts.flatMap(({ path, text }) => {
    const names = find(text);
    return names.length ? `${path} (${names.slice(0, 3).join(', ')})` : [];
  });
  return [...new Set(found)].slice(0, 10).join(', ');
}
