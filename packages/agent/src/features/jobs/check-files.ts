import { basename, join, relative, resolve } from 'node:path';
import { isRecord, readTextFile } from '@tongs/foundation/files';

const TEST =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|__mocks__|e2e|testdata|fixtures)\/|(^|[/._-])(tests?|specs?)[._-][^/]*$|Tests?\.\w+$/;
const TEST_SETTINGS =
  /^(conftest\.py|pytest\.ini|tox\.ini|phpunit\.xml.*|\.mocharc.*|\.rspec|(jest|vitest|playwright|cypress|karma)\.conf.*)$/;

/** The files that tell a program what to run. */
const READ_BY: [program: RegExp, files: RegExp][] = [
  [/^(npm|pnpm|yarn|bun)$/, /^package\.json$/],
  [/^g?make$/, /^(GNUm|[Mm])akefile$/],
  [/^just$/, /^\.?[Jj]ustfile$/],
  [/^tsc$/, /^tsconfig.*\.json$/],
  [/^(eslint|biome)$/, /^(\.eslintrc.*|eslint\.config\..*|biome\.jsonc?)$/],
  [/^(pytest|ruff|mypy|tox)$/, /^(pyproject\.toml|setup\.cfg|ruff\.toml|mypy\.ini)$/],
];

const wordsOf = (line: string): string[] => line.split(/[\s;&|()<>'"`=]+/).filter(Boolean);

/** Of `changed` paths, those that the check rests on: tests, their settings, and what the command names or reads. */
export function checkFilesAmong(changed: string[], command: string, root: string, cwd: string): string[] {
  const words = new Set(wordsOf(command));
  const scripts = scriptsIn(cwd);
  for (const word of words) {
    const script = scripts[word];
    if (typeof script === 'string') for (const inner of wordsOf(script)) words.add(inner);
  }
  const named = new Set([...words].map((word) => relative(root, resolve(cwd, word))));
  const read = READ_BY.filter(([program]) => [...words].some((word) => program.test(basename(word))));
  return changed.filter(
    (path) =>
      TEST.test(path) ||
      TEST_SETTINGS.test(basename(path)) ||
      (named.has(path) && isRun(path, command, scripts)) ||
      read.some(([, files]) => files.test(basename(path))),
  );
}

/** What `grep` or `test` only looks at is the work itself. */
function isRun(path: string, command: string, scripts: Record<string, unknown>): boolean {
  const steps = [command, ...Object.values(scripts).map(String)].flatMap((line) => line.split(/[;&|\n]+/));
  return steps.some(
    (step) => step.includes(basename(path)) && !/^[\s!(]*(grep|rg|test|\[|cmp|diff|cat|ls)\s/.test(step),
  );
}

function scriptsIn(folder: string): Record<string, unknown> {
  try {
    const { scripts } = JSON.parse(readTextFile(join(folder, 'package.json')) ?? '{}');
    return isRecord(scripts) ? scripts : {};
  } catch {
    return {};
  }
}
