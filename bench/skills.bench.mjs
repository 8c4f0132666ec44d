import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed, timed } from './measure.mjs';

const RUNS = 15;
const CALLS = 20;

function withSkills(count) {
  const description = 'Use when the user asks about this topic, or works on the files that belong to it. '.repeat(2);
  const files = Array.from({ length: count }, (_, i) => [
    `~/.claude/skills/skill-${i}/SKILL.md`,
    `---\nname: skill-${i}\ndescription: ${description}\nallowed-tools: Read, Grep\n---\n${'One step to follow.\n'.repeat(150)}`,
  ]);
  return makeScratch(Object.fromEntries(files));
}

/** The projects take turns, so that a busy moment hits them alike. */
async function timesToFirstRequest(projects) {
  const models = await Promise.all(projects.map((project) => project.serve(() => 'Done.')));
  const times = projects.map(() => []);
  for (let run = 0; run <= RUNS; run++) {
    for (const [i, project] of projects.entries()) {
      const start = performance.now();
      await succeed(project, ['-p', 'hello']);
      times[i].push(models[i].requests.at(-1).at - start);
    }
  }
  return times.map((runs) => median(runs.slice(1)));
}

async function timeOfCalls(hooks) {
  const project = makeScratch({ 'a.txt': 'a', '~/.tongs/settings.json': { hooks } });
  const read = (offset) => ({ name: 'read', input: { file_path: 'a.txt', limit: offset + 1 } });
  await project.serve(({ results }) => (results.length < CALLS ? read(results.length) : 'Done.'));
  return timed(() => succeed(project, ['-p', 'go']), 3).finally(project.cleanUp);
}

async function timeOfCommit(count) {
  const project = makeScratch({}, { git: true });
  await project.serve([]);
  let round = 0;
  const commit = () => {
    round += 1;
    for (let i = 0; i < count; i++) project.write(`file-${i}.txt`, `${round}\n`);
    return succeed(project, ['-p', '/commit --all -m Change', '--permission-mode', 'bypassPermissions']);
  };
  return timed(commit, 3).finally(project.cleanUp);
}

export default async (report) => {
  const projects = [0, 300, 3000].map(withSkills);
  const [none, usual, large] = await timesToFirstRequest(projects).finally(() =>
    Promise.all(projects.map((project) => project.cleanUp())),
  );
  report('start-up added by 300 skills', usual - none, 'ms', 15);
  report('start-up added by 3,000 skills', large - none, 'ms');

  const hooked = await timeOfCalls({ PreToolUse: [{ hooks: [{ type: 'command', command: 'true' }] }] });
  report('added to a tool call by a command hook', (hooked - (await timeOfCalls({}))) / CALLS, 'ms');
  for (const count of [20, 200]) report(`/commit -m of ${count} files, with start-up`, await timeOfCommit(count), 'ms');
};
