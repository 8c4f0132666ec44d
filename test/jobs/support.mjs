import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { openSqlite } from '../support/sqlite.mjs';

export const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 25 });

/** A script that gives each task its own list of replies. A task is known by its word in the first message. */
export const byTask = (tasks) => (request) => {
  const first = request.messages
    .slice(0, 2)
    .map(({ text }) => text)
    .join();
  const steps = tasks[Object.keys(tasks).find((word) => new RegExp(`\\b${word}\\b`).test(first))];
  const step = steps[request.messages.filter(({ role }) => role === 'assistant').length] ?? 'Done.';
  return typeof step === 'function' ? step(request) : step;
};

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A repository with a scripted model, whose jobs end with the test. */
export async function jobProject(script, files = { 'a.txt': 'a\n' }, { git = true, ...serving } = {}) {
  const project = makeProject(files, { git });
  const model = await project.serve(script, serving);
  const query = (sql, ...values) => {
    if (!project.exists('~/.tongs/tongs.db')) return [];
    const database = openSqlite(project.path('~/.tongs/tongs.db'));
    try {
      return database.prepare(sql).all(...values);
    } finally {
      database.close();
    }
  };
  const succeed = async (...args) => {
    const { code, stdout, stderr } = await project.run(args);
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  const row = (id) => query('SELECT * FROM jobs WHERE id = ?', id)[0];
  const pidOf = (id) => Number.parseInt(row(id)?.owner, 10) || undefined;
  const kill = async (id) => {
    const pid = pidOf(id);
    if (!pid || !isAlive(pid)) return;
    process.kill(pid, 'SIGKILL');
    await eventually(() => project.exists(`/proc/${pid}/cwd`)).toBe(false);
  };
  project.onCleanUp(() => Promise.all(query('SELECT id FROM jobs').map(({ id }) => kill(id))));
  const inHome = (folder) => (existsSync(`${project.home}/${folder}`) ? readdirSync(`${project.home}/${folder}`) : []);

  return Object.assign(project, {
    model,
    query,
    succeed,
    row,
    pidOf,
    kill,
    bg: (prompt, ...flags) => succeed('--bg', prompt, ...flags),
    list: async () => JSON.parse(await succeed('jobs', '--json')),
    leftovers: () => [
      ...inHome('worktrees'),
      ...inHome('jobs'),
      ...query('SELECT id FROM jobs UNION SELECT id FROM worktrees'),
      ...(git ? project.git('branch', '--list', 'tongs/*').split('\n').filter(Boolean) : []),
      ...(git ? project.git('worktree', 'list').trim().split('\n').slice(1) : []),
    ],
  });
}
