import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSqlite } from '../test/support/sqlite.mjs';
import { openTerminal } from '../test/support/terminal.mjs';
import { elapsed, sampled, timed } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, startAgent, succeed } from './scenes.mjs';

export const title = 'Jobs and worktrees';

const TURNS = 2000;
const never = () => new Promise(() => {});
const tongs = async (scratch, ...args) => (await succeed(scratch, args)).stdout.trim();
const sources = (count) =>
  manyFiles(count, (i) => [`src/${i % 800}/file${i}.js`, `export const n = ${i};\n`.repeat(40)]);

function ownersIn({ home }) {
  const database = openSqlite(`${home}/tongs.db`);
  const rows = database.prepare('SELECT id, owner FROM jobs WHERE owner NOT NULL').all();
  database.close();
  return rows.map(({ id, owner }) => ({ id, pid: Number.parseInt(owner, 10) }));
}

const withJobs = (files, work) =>
  inScratch(
    files,
    async (scratch) => {
      try {
        await work(scratch);
      } finally {
        for (const { id } of ownersIn(scratch)) await tongs(scratch, 'jobs', 'stop', id);
      }
    },
    { git: true },
  );

/** Of a process and its children, as Linux shares the pages out. */
function megabytesOf(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const own = /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1] / 1024;
  return children.reduce((sum, child) => sum + megabytesOf(child), own);
}

async function memory(report, scratch) {
  const steps = [
    call('read', { file_path: 'a' }),
    call('bash', { command: 'echo b > b' }),
    call('bash', { command: 'ls' }),
  ];
  const model = await scratch.serve(
    ({ results, text }) => steps[results.length] ?? (text.includes('warm') ? 'Done.' : never()),
  );
  await tongs(scratch, 'jobs', 'wait', await tongs(scratch, '--bg', 'warm', ...BYPASS));
  for (let i = 0; i < 10; i++) await tongs(scratch, '--bg', 'go', ...BYPASS);
  while (model.count < 11 * (steps.length + 1)) await sleep(50);
  await sleep(1500);
  const total = ownersIn(scratch).reduce((sum, { pid }) => sum + megabytesOf(pid), 0);
  report('ten jobs that wait for the model, summed PSS', total, 'MB', 163);
  report('listing them', await timed(() => tongs(scratch, 'jobs')), 'ms');
}

async function attaching(report, scratch) {
  const usage = { input: 10, output: 10, cacheRead: 0, cacheWrite: 0 };
  const complete = async ({ model, messages }) => {
    const read = {
      type: 'tool_call',
      id: crypto.randomUUID(),
      name: 'read',
      input: { file_path: 'a', limit: messages.length },
    };
    const content =
      messages.length < 2 * TURNS ? [{ type: 'text', text: 'Reading.' }, read] : [{ type: 'text', text: 'Done.' }];
    return { role: 'assistant', content, model: model.name, stopReason: 'end', usage };
  };
  const filler = startAgent(scratch, { providers: { filler: { complete } }, model: 'filler/any', contextWindow: 1e8 });
  await filler.run('go');
  await filler.close();
  let reply = () => 'The latest words.';
  await scratch.serve(() => reply(), { keep: false });
  const flags = ['--no-worktree', '--model', 'anthropic/claude-haiku-4-5', '--context-window', '100000000'];
  const id = await tongs(scratch, '--bg', '-c', 'more', ...flags);
  await tongs(scratch, 'jobs', 'wait', id);

  const attach = async () => {
    const start = performance.now();
    const tui = openTerminal(scratch, ['attach', id]);
    await new Promise((resolve) => tui.child.onData(() => tui.raw.includes('The latest words.') && resolve()));
    const time = performance.now() - start;
    await tui.waitFor('context');
    tui.child.kill('SIGTERM');
    await tui.exited;
    await sleep(300);
    return time;
  };
  report(`attaching to ${TURNS} turns of an idle job`, await sampled(attach, 5), 'ms', 150);
  reply = never;
  await tongs(scratch, 'jobs', 'send', id, 'still more');
  report(`attaching to ${TURNS} turns of a job at work`, await sampled(attach, 5), 'ms', 150);
}

async function worktrees(report, scratch, count) {
  let round = 0;
  const byGit = () => many(4, (i) => scratch.git('worktree', 'add', '-q', '--detach', `../plain-${round}-${i}`));
  const git = await timed(() => byGit(round++), 1);
  const delegate = call('agent', { prompt: 'Work.', subagent_type: 'general', worktree: true });
  const waiting = [];
  const { requests } = await scratch.serve(({ tools, results }) => {
    if (tools.some(({ name }) => name === 'agent'))
      return results.length ? 'Done.' : { calls: Array(4).fill(delegate) };
    // None ends before all are ready, so that no removal slows them down.
    return new Promise((resolve) => waiting.push(resolve) === 4 && waiting.splice(0).map((reply) => reply('Done.')));
  });
  const ready = await sampled(async () => {
    await tongs(scratch, '-p', 'go', ...BYPASS);
    return requests.at(-2).at - requests.at(-6).finishedAt;
  }, 1);
  report(`four worktrees of ${count} files`, ready, 'ms');
  report('against four `git worktree add`', ready / git, 'times', count > 1000 ? 2 : undefined);

  await scratch.serve(({ results }) =>
    results.length ? 'Done.' : call('write', { file_path: 'new', content: 'new\n' }),
  );
  const start = performance.now();
  const id = await tongs(scratch, '--bg', 'go', ...BYPASS);
  report(`starting a job among ${count} files`, performance.now() - start, 'ms');
  await tongs(scratch, 'jobs', 'wait', id);
  report('merging it', await elapsed(() => tongs(scratch, 'jobs', 'merge', id)), 'ms');
}

export default async function (report) {
  if (existsSync('/proc/self/smaps_rollup')) await withJobs({ a: 'a\n' }, (scratch) => memory(report, scratch));
  await withJobs({ a: 'a line\n'.repeat(30) }, (scratch) => attaching(report, scratch));
  for (const count of [300, 8000]) await withJobs(sources(count), (scratch) => worktrees(report, scratch, count));
}
