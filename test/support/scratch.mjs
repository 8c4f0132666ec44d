// A scratch project and home, and the built `tongs` in them with a clean environment. Benchmarks use it too.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startModel } from './model/server.mjs';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const TONGS = join(REPOSITORY, 'dist/tongs.cjs');

// Without a key tongs looks for Ollama. This port of our own hangs up, so that no test finds a real one.
const deadEnd = createServer((socket) => socket.destroy()).unref();
await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
const NO_OLLAMA = `http://127.0.0.1:${deadEnd.address().port}`;

/** `files` maps paths to text, bytes or JSON. A path that starts with `~/` lies in the scratch home. */
export function makeScratch(files = {}, { git = false } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'tongs-')));
  const [root, userHome, tmp] = ['project', 'home', 'tmp'].map((name) => join(base, name));
  for (const folder of [root, userHome, tmp]) mkdirSync(folder);
  const cleanups = [];

  const scratch = {
    base,
    root,
    userHome,
    home: join(userHome, '.tongs'),
    env: {
      PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
      HOME: userHome,
      TMPDIR: tmp,
      LANG: 'C.UTF-8',
      OLLAMA_HOST: NO_OLLAMA,
      npm_config_update_notifier: 'false',
    },
    path: (file) => (file.startsWith('~/') ? join(userHome, file.slice(2)) : resolve(root, file)),
    read: (file, encoding = 'utf8') => readFileSync(scratch.path(file), encoding),
    exists: (file) => existsSync(scratch.path(file)),
    git: (...args) => execFileSync('git', args, { cwd: root, env: scratch.env, encoding: 'utf8', stdio: 'pipe' }),
    onCleanUp: (cleanup) => cleanups.push(cleanup),

    write(file, content) {
      mkdirSync(dirname(scratch.path(file)), { recursive: true });
      const isJson = typeof content === 'object' && !(content instanceof Uint8Array);
      writeFileSync(scratch.path(file), isJson ? JSON.stringify(content, null, 2) : content);
    },

    /** Starts a scripted model, which later runs in this project talk to. */
    async serve(script, options) {
      const model = await startModel(script, options);
      cleanups.push(model.close);
      Object.assign(scratch.env, model.env);
      return model;
    },

    /** The child has `output` (`stdout` and `stderr` so far) and `finished`. `stdin: true` leaves the pipe open. */
    spawn(program, args, { env, cwd = root, stdin } = {}) {
      const stdio = [stdin === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
      const child = spawn(program, args, { cwd, env: { ...scratch.env, ...env }, stdio });
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr']) {
        child[name].setEncoding('utf8').on('data', (text) => {
          output[name] += text;
        });
      }
      child.stdin?.on('error', () => {});
      if (typeof stdin === 'string') child.stdin.end(stdin);
      const finished = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
      cleanups.push(() => child.kill('SIGKILL') && finished);
      return Object.assign(child, { output, finished });
    },

    start: (args, options) => scratch.spawn(process.execPath, [TONGS, ...args], options),

    /** Resolves to `{ code, signal, stdout, stderr }`. */
    run: (args, options) => scratch.start(args, options).finished,

    async cleanUp() {
      for (const cleanup of cleanups.reverse()) await cleanup();
      rmSync(base, { recursive: true, force: true, maxRetries: 10 });
    },
  };

  scratch.write('~/.gitconfig', '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n');
  for (const [file, content] of Object.entries(files)) scratch.write(file, content);
  if (git) {
    scratch.git('init', '-q');
    scratch.git('add', '.');
    scratch.git('commit', '-q', '--allow-empty', '-m', 'Start');
  }
  return scratch;
}
