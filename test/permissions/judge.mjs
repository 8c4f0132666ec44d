// Verdicts on real files, without running anything.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DiskView } from '../../packages/foundation/src/disk/index.ts';
import { Policy, Rulebook } from '../../packages/foundation/src/permissions/index.ts';
import { makeScratch } from '../support/scratch.mjs';

const FILES = {
  a: '1\n',
  'src/a.ts': 'export {};\n',
  'src/b.ts': 'export {};\n',
  'package.json': '{}',
  '.env': 'K=canary41\n',
  '.env.example': 'K=\n',
  '.git/config': '[core]\n\thooksPath = tools/hooks\n',
  '~/.ssh/id_rsa': 'not a key\n',
  '~/notes.txt': 'private\n',
};

export function makeJudge({ files, sandbox = true, mode: usualMode = 'default', shell, ...permissions } = {}) {
  const scratch = makeScratch({ ...FILES, ...files });
  onTestFinished(scratch.cleanUp);
  const { root, home, userHome, env } = scratch;
  const tree = { id: 1, root, project: root };
  const layers = [
    { owner: 'project', folder: root, path: join(root, '.tongs/settings.json'), settings: { permissions } },
  ];
  const policy = new Policy({
    rulebook: new Rulebook({ layers, tree, cwd: root, database: { all: () => [] }, warn() {} }, {}),
    home,
    userHome,
    start: { tree, cwd: root },
    childEnv: env,
    disk: new DiskView({ env, home, userHome, tree }),
    addedFolders: () => [],
    sandboxWorks: async () => sandbox,
    foreignShell: () => shell,
    ownChanges: async () => new Map(),
    writesElsewhere: () => false,
    onCall() {},
    onSecretFile() {},
  });
  const standpoint = (mode = usualMode, worktree) =>
    worktree
      ? { tree: { ...tree, id: 2, root: worktree, parent: tree }, cwd: worktree, mode }
      : { tree, cwd: root, mode };
  const call = (tool, access, { mode, input = {}, tree: worktree } = {}) =>
    policy.judge({ tool, input, access: [access].flat() }, standpoint(mode, worktree));
  const bash = (command, { outsideSandbox, ...options } = {}) =>
    call('bash', { kind: 'command', command, cwd: root, outsideSandbox }, options);
  const file = (kind) => (path, options) => call(kind, { kind, path: scratch.path(path) }, options);

  /** The lines whose decision is none of those expected, each with its verdict. */
  async function otherThan(expected, lines, options) {
    const wrong = [];
    for (const line of typeof lines === 'string' ? lines.trim().split(/\n\s*/) : lines) {
      const { decision, reason } = await bash(line, options);
      if (!expected.includes(decision)) wrong.push(`${line} => ${decision}: ${reason}`);
    }
    return wrong;
  }
  return { ...scratch, policy, call, bash, read: file('read'), edit: file('write'), create: scratch.write, otherThan };
}
