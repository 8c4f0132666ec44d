// Gives a model the tasks in `tasks/`, one after another, and prints how it did.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { pi, tongs } from './agents.mjs';
import { added, attempt, NO_SCORE } from './attempt.mjs';
import { programFor, TASKS } from './tasks.mjs';

const USAGE = `Usage: npm run eval -- --model PROVIDER/ID [TASK...] [--easy] [--out FOLDER] [--pi PROGRAM]
  [--max-turns 40] [--timeout 600] [--max-budget-usd USD] [--context-window TOKENS]`;
const NUMBERS = ['max-turns', 'timeout', 'max-budget-usd', 'context-window'];

function readArguments() {
  const strings = [...NUMBERS, 'model', 'out', 'pi'].map((name) => [name, { type: 'string' }]);
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { ...Object.fromEntries(strings), easy: { type: 'boolean' } },
  });
  const options = { 'max-turns': '40', timeout: '600', ...values };
  if (!options.model) throw new Error('Name a model.');
  const unfit = NUMBERS.find((name) => name in options && !(options[name] > 0));
  if (unfit) throw new Error(`--${unfit} takes a number above 0.`);
  const known = TASKS.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no task "${unknown}". Choose from: ${known.join(', ')}.`);
  const tasks = TASKS.filter(({ name, easy }) => (names.length ? names.includes(name) : easy || !options.easy));
  const absent = tasks.map(programFor).find((program) => spawnSync('sh', ['-c', `command -v ${program}`]).status);
  if (absent) throw new Error(`Some tasks need ${absent}. Install it, or name other tasks.`);
  return { options, tasks };
}

function printRow(name, passes, { turns, calls, failedCalls, tokens, cost, seconds }) {
  const share = failedCalls ? ` (${((100 * failedCalls) / calls).toFixed(1)}%)` : '';
  const price = Number.isNaN(cost) ? 'unknown' : `$${cost.toFixed(3)}`;
  const cells = [name, passes, turns, `${failedCalls} of ${calls}${share}`, tokens, price, `${Math.round(seconds)} s`];
  console.log(`| ${cells.join(' | ')} |`);
}

async function evaluate({ options, tasks }, cache) {
  const agent = (options.pi ? pi : tongs)(options);
  const out = resolve(options.out ?? join('eval/results', new Date().toISOString().replaceAll(':', '-')));
  mkdirSync(out, { recursive: true });
  // Ctrl+C reaches the agent too. Its project is removed once it has ended.
  const interrupted = new AbortController();
  process.once('SIGINT', () => interrupted.abort(new Error('Stopped.')));
  const { signal } = interrupted;
  const limits = { cache, signal, maxTurns: Number(options['max-turns']), timeoutMs: options.timeout * 1000 };

  console.log(`${agent.name} with ${options.model}. The transcripts are in ${out}\n`);
  console.log('| Task | Passed | Turns | Failed calls | Tokens | Cost | Time |');
  console.log('| --- | --- | ---: | ---: | ---: | ---: | ---: |');
  const results = [];
  for (const task of tasks) {
    const result = await attempt(agent, task, { ...limits, stem: join(out, task.name) });
    results.push(result);
    writeFileSync(join(out, 'results.json'), JSON.stringify({ agent: agent.name, ...options, results }, null, 2));
    printRow(
      task.name,
      result.passed ? 'yes' : ['no', result.error?.split('\n')[0]].filter(Boolean).join(': '),
      result,
    );
  }
  const passes = results.filter(({ passed }) => passed).length;
  printRow('All', `${passes} of ${results.length}`, results.reduce(added, NO_SCORE));
}

let request;
try {
  request = readArguments();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
const cache = realpathSync(mkdtempSync(join(tmpdir(), 'tongs-eval-')));
try {
  await evaluate(request, cache);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(cache, { recursive: true, force: true });
}
