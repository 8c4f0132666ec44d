import { expect, test } from 'vitest';
import { joinPolicies, type Policy } from './policy.ts';
import { seatbeltArguments } from './seatbelt-profile.ts';

/** The profile's rules, with each parameter in its place. */
function rulesOf(policy: Partial<Policy>, sockets: string[] = [], ports: number[] = []): string[] {
  const [, profile = '', ...defined] = seatbeltArguments(joinPolicies(policy), sockets, ports);
  const paths = defined.map((definition) => definition.replace(/^-DP\d+=/, ''));
  return profile.replace(/\(param "P(\d+)"\)/g, (_, index) => paths[index] ?? 'undefined').split('\n');
}

/** As Seatbelt decides among rules that name the operation: the last that matches wins. */
function allows(rules: string[], operation: string, path: string): boolean {
  const last = rules.findLast((rule) => {
    const [, operations = '', filter, place] = /^\(\w+ (.*) \((subpath|literal) (.*)\)\)$/.exec(rule) ?? [];
    const matches = path === place || (filter === 'subpath' && path.startsWith(`${place}/`));
    return matches && operations.split(' ').includes(operation);
  });
  return last?.startsWith('(allow') ?? false;
}

const TREE = '/Users/me/.tongs/worktrees/a';
const POLICY = {
  readable: ['/usr', '/Users/me/.nvm'],
  writable: [TREE],
  protected: [`${TREE}/.git`],
  hidden: ['/Users/me/.tongs', `${TREE}/api/.env`],
};

test.for([
  [`${TREE}/a.txt`, true, true],
  [`${TREE}/.git/config`, true, false],
  [`${TREE}/api/.env`, false, false],
  ['/Users/me/.tongs/tongs.db', false, false],
  ['/Users/me/.nvm/nvm.sh', true, false],
  ['/Users/me/notes.txt', false, false],
] as const)('%s: read %s, write %s', ([path, read, write]) => {
  const rules = rulesOf(POLICY);
  expect(['file-read-data', 'file-write-data'].map((operation) => allows(rules, operation, path))).toEqual([
    read,
    write,
  ]);
});

test('all is denied by default, and no wildcard is relied on to lift a denial', () => {
  const rules = rulesOf(POLICY);
  expect(rules.slice(0, 2)).toEqual(['(version 1)', '(deny default)']);
  expect(rules.join()).not.toMatch(/file-read\*|file\*|network\*/);
});

test('a folder that holds a hidden file cannot be moved', () => {
  const unlinks = (path: string): boolean => allows(rulesOf(POLICY), 'file-write-unlink', path);
  expect([`${TREE}/api`, `${TREE}/api/a.txt`].map(unlinks)).toEqual([false, true]);
});

test("the network is only the sandbox's own sockets and the given ports", () => {
  expect(rulesOf(POLICY, ['/own/tmp'], [4000]).filter((rule) => rule.includes('network'))).toEqual([
    '(allow network-bind network-inbound (local unix-socket (subpath /own/tmp)))',
    '(allow network-outbound (remote unix-socket (subpath /own/tmp)))',
    '(allow network-outbound (remote ip "localhost:4000"))',
  ]);
});

test('a path never becomes text of the profile', () => {
  const path = '/a")) (allow default) ((" b';
  const [, profile, ...defined] = seatbeltArguments(joinPolicies({ writable: [path] }), [], []);
  expect([profile?.includes('allow default'), defined]).toEqual([false, [`-DP0=${path}`]]);
});
