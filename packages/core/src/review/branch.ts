import { join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { pathFrom } from '@tongs/foundation/paths';
import { type GitCall, git, recordsOf, tryGit } from '@tongs/foundation/processes';
import { MAX_FILE_BYTES } from '../checkpoints/capture.ts';
import { type FilePair, type Listing, MAX_READ_BYTES, modeNote, readNow, type Side } from './pair.ts';

const USUAL_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];
const MAX_FILES = 10_000;
const LINK = '120000';

type Entry = Record<'mode' | 'newMode' | 'oid', string>;

/** The working tree against the commit where it left `base`. `call.cwd` is the tree's top. */
export async function listBranch(call: GitCall, wanted?: string): Promise<Listing> {
  const { base, commit } = await forkPoint(call, wanted);
  const [changed, untracked] = await Promise.all([
    git(
      ['diff', '--raw', '-z', '--relative', '--no-renames', '--no-abbrev', '--ignore-submodules', commit, '--'],
      call,
    ),
    git(['ls-files', '-z', '--others', '--exclude-standard'], call),
  ]);
  const entries = new Map(recordsOf(untracked).map((path) => [path, { mode: '000000', oid: '', newMode: '' }]));
  for (const [, mode = '', newMode = '', oid = '', path = ''] of changed
    .toString()
    .matchAll(/:(\d+) (\d+) (\w+) [^\0]*\0([^\0]*)\0/g)) {
    entries.set(path, { mode, oid, newMode });
  }
  if (entries.size > MAX_FILES)
    throw new UserError(`${entries.size} files differ from ${base}, and the limit is ${MAX_FILES}.`);

  const all = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return { base, count: all.length, read: (from, to) => pairsOf(all.slice(from, to), call) };
}

async function pairsOf(entries: [path: string, Entry][], call: GitCall): Promise<FilePair[]> {
  const blobs = await readBlobs(
    entries.flatMap(([, { mode, oid }]) => (Number(mode) ? oid : [])),
    call,
  );
  return entries.map(([path, { mode, oid, newMode }]): FilePair => {
    const after = readNow(join(call.cwd, path));
    const before = Number(mode) ? asCheckedOut(blobs.get(oid) ?? 'too large to show', mode, after) : undefined;
    const [old, fresh] = [mode, newMode].map((bits) => Number.parseInt(bits.slice(3), 8) || undefined);
    const checkOut = async () => {
      if (!before) return undefined;
      if (mode === LINK) return { target: pathFrom(blobs.get(oid) ?? Buffer.alloc(0)) };
      const bytes = await git(['cat-file', '--filters', `--path=${path}`, oid], call);
      return bytes.length > MAX_FILE_BYTES ? 'it is larger than 64 MB' : asCheckedOut(bytes, mode, after);
    };
    return { path, before, after, checkOut, mode: old, modes: old && fresh ? modeNote(old, fresh) : undefined };
  });
}

async function forkPoint(call: GitCall, wanted?: string): Promise<{ base: string; commit: string }> {
  for (const base of wanted ? [wanted] : [...USUAL_BASES, 'HEAD']) {
    const { code, stdout, stderr } = await tryGit(['merge-base', '--end-of-options', base, 'HEAD'], call);
    if (code === 0) return { base, commit: stdout.toString().trim() };
    if (/not a git repository/i.test(stderr))
      throw new UserError('This folder is in no git repository, so it has no branch.');
  }
  throw new UserError(
    wanted ? `This branch has no commit in common with "${wanted}".` : 'This repository has no commit yet.',
  );
}

async function readBlobs(oids: string[], call: GitCall): Promise<Map<string, Buffer>> {
  const sizes = await git(['cat-file', '--buffer', '--batch-check'], { ...call, input: oids.join('\n') });
  const wanted = [...sizes.toString().matchAll(/^(\w+) blob (\d+)$/gm)].filter(
    ([, , size]) => Number(size) <= MAX_READ_BYTES,
  );
  const output = await git(['cat-file', '--buffer', '--batch'], {
    ...call,
    input: wanted.map(([, oid]) => oid).join('\n'),
  });
  let end = -1;
  return new Map(
    wanted.map(([, oid = '', size]) => {
      const start = output.indexOf('\n', end + 1) + 1;
      end = start + Number(size);
      return [oid, output.subarray(start, end)];
    }),
  );
}

/** A blob is not always what a checkout writes, and no filter is run just to show it. */
function asCheckedOut(blob: Buffer | string, mode: string, now: Side): Side {
  if (typeof blob === 'string') return blob;
  if (mode === LINK) return `link to ${blob}`;
  if (/^version \S+git-lfs/.test(blob.toString('latin1', 0, 60))) return 'kept in Git LFS';
  if (typeof now !== 'object' || !now.includes('\r\n') || blob.includes('\r') || blob.includes(0)) return blob;
  const converted = Buffer.from(blob.toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
  // If the line ends are all that differs, they are the change.
  return converted.equals(now) ? blob : converted;
}
