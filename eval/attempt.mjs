import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { judge, projectFor } from './tasks.mjs';

export const NO_SCORE = { turns: 0, calls: 0, failedCalls: 0, tokens: 0, cost: 0, seconds: 0 };

export const added = (score, more) =>
  Object.fromEntries(Object.entries(score).map(([key, value]) => [key, value + (more[key] ?? 0)]));

/** Variables that would lead out of the scratch home. */
const PERSONAL = /^(TONGS_HOME$|XDG_|GIT_|CARGO_HOME$|npm_)/;

/** Lets `agent` try `task`, and judges it. The transcript and the check's output are saved as `${stem}.*`. */
export async function attempt(agent, task, { stem, cache, maxTurns, timeoutMs, signal }) {
  const project = projectFor(task, cache);
  try {
    const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !PERSONAL.test(name)));
    const { OLLAMA_HOST: _deadEnd, ...own } = project.env;
    const [program, ...args] = agent.command(task.prompt.trim(), project);
    const startedAt = performance.now();
    const child = project.spawn(program, args, { env: { OLLAMA_HOST: undefined, ...inherited, ...own } });
    let score = NO_SCORE;
    let error;
    let limit;
    const stop = (reason) => {
      limit ??= reason;
      child.kill();
    };
    const timer = setTimeout(stop, timeoutMs, 'Out of time.');
    createInterface({ input: child.stdout }).on('line', (line) => {
      const counted = line.endsWith('}') ? agent.count(JSON.parse(line)) : {};
      score = added(score, counted);
      error = counted.error ?? error;
      if (score.turns > maxTurns && agent.name !== 'tongs') stop('Out of turns.');
    });
    const { stdout, stderr, code } = await child.finished.finally(() => clearTimeout(timer));
    const seconds = (performance.now() - startedAt) / 1000;
    writeFileSync(`${stem}.jsonl`, stdout);
    signal.throwIfAborted();
    if (!score.turns && !limit)
      throw new Error(`${agent.name} got no reply. ${error ?? (stderr || `Exit code ${code}`)}`);
    const { passed, output } = await judge(task, project);
    writeFileSync(`${stem}.log`, `${stderr}\nThe check printed:\n${output}\n`);
    return { task: task.name, passed, ...score, seconds, error: limit ?? error };
  } finally {
    await project.cleanUp();
  }
}
