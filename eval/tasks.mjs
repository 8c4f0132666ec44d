import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { bash } from '../test/support/play.mjs';
import { makeScratch } from '../test/support/scratch.mjs';

const FOLDER = new URL('tasks/', import.meta.url);

/** Each has a `prompt`, its `files`, maybe a `setup`, a hidden `check` and a `solution`. The last three are scripts. */
export const TASKS = readdirSync(FOLDER).map((file) => ({
  name: file.replace(/\.yaml$/, ''),
  ...parse(readFileSync(new URL(file, FOLDER), 'utf8')),
}));

const PROGRAMS = { javascript: 'npm', python: 'python3', go: 'go', rust: 'cargo' };

export const programFor = (task) => PROGRAMS[task.language];

/** The task's repository, with a scratch home and the user's toolchains. `cache` spares Go its standard library. */
export function projectFor(task, cache) {
  const ignored = 'node_modules/\ntarget/\n__pycache__/\n';
  const project = makeScratch({ '.gitignore': ignored, ...task.files }, { git: true });
  Object.assign(project.env, {
    // The sandbox shows what is on PATH, and npm puts this repository there, with the solutions.
    PATH: process.env.PATH.split(':')
      .filter((folder) => !folder.endsWith('node_modules/.bin'))
      .join(':'),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    GOCACHE: cache,
    GOFLAGS: '-trimpath',
    GOTOOLCHAIN: 'local',
  });
  project.write('~/.tongs/settings.json', { sandbox: { writable: [cache] } });
  if (task.setup) execFileSync('sh', ['-ec', task.setup], { cwd: project.root, env: project.env, stdio: 'pipe' });
  return project;
}

/** The call that runs a script, and leaves no trace of it in the project. */
export const scriptCall = (script) =>
  bash(`cat >/tmp/script.sh <<'SCRIPT'\n${script}SCRIPT\nsh -e /tmp/script.sh`, { timeout: 600_000 });

/** The check runs what a model wrote, so it gets the same sandbox: a scripted model has tongs run it. */
export async function judge(task, project) {
  const model = await project.serve([scriptCall(`${task.check}echo 'The check passed.'\n`), 'Done.']);
  const flags = ['--bare', '--model', 'anthropic/claude-sonnet-5-6', '--permission-mode', 'auto'];
  const { stderr } = await project.run(['-p', 'Check.', ...flags]);
  const [result] = model.requests[1]?.results ?? [];
  const ran = result && (!result.isError || /^(Exit code \d+|Timed out after)/m.test(result.text));
  if (!ran) throw new Error(`The check of ${task.name} could not run. ${result?.text ?? ''}\n${stderr}`);
  return { passed: !result.isError && /^The check passed\.$/m.test(result.text), output: result.text };
}
