import { type AgentScope, type Executor, type RunContext, ToolError } from '@tongs/foundation';
import { runProgram } from '@tongs/foundation/processes';
import { shellQuote } from '@tongs/foundation/text';
import { orAbort } from '@tongs/foundation/waiting';
import { type FindSecrets, refuseSecrets, withDraft } from './draft.ts';
import type { PlannedFile } from './plan.ts';
import { literal, type Repository } from './repository.ts';

const TIDYING_MS = 10_000;
const MAX_OUTPUT_BYTES = 1024 * 1024;

export interface MakePorts {
  findSecrets: FindSecrets;
  sandbox(): Promise<Executor>;
}

interface Order {
  files: PlannedFile[];
  message: string;
  amend?: boolean;
}

/** Commits with the user's hooks. If that fails, the index is as it was. Returns the line that reports it. */
export async function makeCommit(
  repository: Repository,
  { files, message, amend }: Order,
  scope: AgentScope,
  { signal, confined }: Pick<RunContext, 'signal' | 'confined'>,
  ports: MakePorts,
): Promise<string> {
  const inMessage = ports.findSecrets(message);
  if (inMessage.length) throw new ToolError(`Nothing was committed: the message holds a secret (${inMessage}).`);
  const before = await repository.head(signal);
  const tree = await withDraft(repository, files, { lasting: true, signal }, async (draft) => {
    await refuseSecrets(draft, ports.findSecrets, signal);
    return (await draft.git(['write-tree'], signal)).trim();
  });
  const words = (await repository.git(['hash-object', '-w', '--stdin'], signal, message)).trim();
  // Only ids reach the shell. As under `git commit --only`, the hooks see a copy of the index.
  const script = [
    'index="$(git rev-parse --absolute-git-dir)/index"',
    'export GIT_INDEX_FILE="$index.$$"',
    'cp -p "$index" "$GIT_INDEX_FILE" 2>/dev/null',
    [
      `test "$(git rev-parse --quiet --verify HEAD)" = "${before ?? ''}"`,
      `git read-tree --reset ${tree}`,
      `git cat-file blob ${words} | git commit --quiet --file=-${amend ? ' --amend' : ''}`,
      'echo && echo made $(git rev-parse HEAD)',
    ].join(' && '),
    'rm -f "$GIT_INDEX_FILE"',
  ].join('; ');

  const { top: cwd, env } = repository;
  const running = confined
    ? runConfined(await ports.sandbox(), `sh -c ${shellQuote(script)}`, { cwd, scope, signal })
    : runProgram('/bin/sh', ['-c', script], { cwd, env, signal }).then(({ stdout, stderr }) => stdout + stderr);
  const result = await running.then(
    (output) => ({ output }),
    (error: unknown) => ({ error }),
  );

  // HEAD tells: the commit may exist although a stop came, and the sandbox's may have lost to the user's own.
  const tidying = AbortSignal.timeout(TIDYING_MS);
  const head = await repository.head(tidying);
  const made = 'error' in result ? head !== before : !!head && result.output.split('\n').includes(`made ${head}`);
  if (made) await catchUp(repository, tree, files, tidying);
  if ('error' in result) throw result.error;
  if (!made)
    throw new ToolError(`Nothing was committed. git failed:\n${result.output.replace(/^made .*\n/m, '')}`.trim());

  const shown = await repository.git(['show', '--shortstat', '--no-show-signature', '--format=%h %s'], signal);
  const [subject, size] = shown.trim().split(/\n\s*/);
  return `${amend ? 'Amended' : 'Committed'} ${subject}${size ? ` (${size})` : ''}`;
}

/** Brings the index in line with the commit, for its files and for those that a hook added. */
async function catchUp(repository: Repository, tree: string, files: PlannedFile[], signal: AbortSignal): Promise<void> {
  const byHooks = await repository.git(['diff-tree', '-r', '-z', '--name-only', tree, 'HEAD'], signal);
  const paths = [...files.map(({ path }) => path), ...byHooks.split('\0').slice(0, -1)];
  if (!paths.length) return;
  const reset = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'];
  await repository.git(reset, signal, paths.map(literal).join('\0'));
}

async function runConfined(
  sandbox: Executor,
  command: string,
  { cwd, scope, signal }: { cwd: string; scope: AgentScope; signal: AbortSignal },
): Promise<string> {
  let printed = Buffer.alloc(0);
  const notices: string[] = [];
  const onOutput = (chunk: Buffer): void => {
    printed = Buffer.concat([printed, chunk]).subarray(-MAX_OUTPUT_BYTES);
  };
  const running = await sandbox.start(
    { command, cwd, scope, tree: scope.tree, onOutput, onNotice: (text) => notices.push(`[${text}]`) },
    signal,
  );
  try {
    await orAbort(running.exited, signal);
    return [printed.toString().trimEnd(), ...notices].join('\n');
  } finally {
    await running.stop();
    await running.ended;
  }
}
