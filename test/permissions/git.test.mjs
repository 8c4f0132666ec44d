// Which git commands leave the sandbox in `auto`, and what a rule lets out.
import { expect, test } from 'vitest';
import { makeJudge } from './judge.mjs';

const REPOSITORY = { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/x': '', '.git/refs/x': '' };
const SIGNING = '[commit]\ngpgsign = true\n';

function judge({ config = '', hook, allow } = {}) {
  const files = { ...REPOSITORY, '.git/config': config, ...(hook && { [`.git/hooks/${hook}`]: 'npm test\n' }) };
  const { bash } = makeJudge({ mode: 'auto', files, allow });
  return async (line) => {
    const { decision, confined } = await bash(line);
    return decision === 'allow' ? (confined ? 'confined' : 'outside') : decision;
  };
}

test.runIf(process.platform === 'linux').each([
  ['git commit -m x', {}, 'confined'],
  ['git commit -m x', { allow: ['Bash(git commit *)'] }, 'confined'],
  ['git commit -S -m x', {}, 'ask'],
  ['git commit -m x', { config: SIGNING }, 'ask'],
  ['git rebase main', { config: SIGNING }, 'ask'],
  ['git rebase --abort', { config: SIGNING }, 'confined'],
  ['git tag -s v1 -m x', {}, 'ask'],
  ['git commit -m x', { config: SIGNING, allow: ['Bash(git commit *)'] }, 'outside'],
  ['git commit -m x', { config: SIGNING, allow: ['Bash(git commit *)'], hook: 'pre-commit' }, 'ask'],
  ['git commit -m x', { config: SIGNING, allow: ['Unsandboxed(git commit *)'], hook: 'pre-commit' }, 'outside'],
  ["git rebase -x 'npm test' main", { config: SIGNING, allow: ['Bash(git rebase *)'] }, 'ask'],
  ['git push', {}, 'ask'],
  ['git push', { allow: ['Bash(git push *)'] }, 'outside'],
  ['git push', { allow: ['Bash(git push *)'], hook: 'pre-push' }, 'ask'],
  ['npm test && git push', { allow: ['Bash(git push *)', 'Bash(npm test *)'] }, 'ask'],
  ['git bisect run sh a && git push', { allow: ['Bash(git push *)', 'Bash(git bisect *)'] }, 'ask'],
  ['npm publish', { allow: ['Bash(npm publish *)'] }, 'ask'],
  ['git fetch', { config: '[remote "origin"]\nurl = git@git.example.test:a/b\n' }, 'ask'],
  ['git fetch', { config: '[remote "origin"]\nurl = https://git.example.test/a/b\n' }, 'confined'],
  ['git config user.name x', {}, 'ask'],
])('`%s` with %j: %s', async (line, setting, expected) => {
  expect(await judge(setting)(line)).toBe(expected);
});

test.runIf(process.platform === 'linux')(
  'of a line that must leave the sandbox, the part that must is named',
  async () => {
    const { bash } = makeJudge({ mode: 'auto', files: { ...REPOSITORY, '.git/config': SIGNING } });
    expect((await bash('npm test && git add -A && git commit -m x')).reason).toBe(
      '`git commit -m x` signs with a key that the sandbox cannot reach. It would run outside the sandbox.',
    );
  },
);
