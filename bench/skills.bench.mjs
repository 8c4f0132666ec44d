import { makeScratch } from '../test/support/scratch.mjs';
import { median, timed } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls, succeed, untilRequest } from './scenes.mjs';

export const title = 'Skills, hooks and `/commit`';

const RUNS = 11;

function withSkills(count) {
  const description = 'Use when the user asks about this topic, or works on the files that belong to it. '.repeat(2);
  const skill = (i) => [
    `~/.claude/skills/skill-${i}/SKILL.md`,
    `---\nname: skill-${i}\ndescription: ${description}\nallowed-tools: Read, Grep\n---\n${'One step to follow.\n'.repeat(150)}`,
  ];
  return makeScratch(manyFiles(count, skill));
}

/** The projects take turns, so that a busy moment hits them alike. */
async function timesToFirstRequest(projects) {
  const models = await Promise.all(projects.map((project) => project.serve(() => 'Done.')));
  const times = projects.map(() => []);
  for (let run = 0; run <= RUNS; run++) {
    for (const [i, project] of projects.entries()) times[i].push(await untilRequest(project, models[i]));
  }
  return times.map((runs) => median(runs.slice(1)));
}

function timeOfCall(hooks) {
  const reads = many(20, (i) => call('read', { file_path: 'a.txt', limit: i + 1 }));
  const files = { 'a.txt': 'a', '~/.tongs/settings.json': { hooks } };
  return inScratch(files, async (scratch) => median((await playCalls(scratch, reads)).waits));
}

async function timeOfCommit(scratch, count) {
  await scratch.serve([]);
  let round = 0;
  return timed(() => {
    round += 1;
    for (let i = 0; i < count; i++) scratch.write(`file-${i}.txt`, `${round}\n`);
    return succeed(scratch, ['-p', '/commit --all -m Change', ...BYPASS]);
  });
}

export default async function (report) {
  const projects = [0, 300, 3000].map(withSkills);
  const [none, usual, large] = await timesToFirstRequest(projects).finally(() =>
    Promise.all(projects.map((project) => project.cleanUp())),
  );
  report('start-up added by 300 skills', usual - none, 'ms', 15);
  report('start-up added by 3000 skills', large - none, 'ms');

  const hooked = await timeOfCall({ PreToolUse: [{ hooks: [{ type: 'command', command: 'true' }] }] });
  report('added to a tool call by a command hook', hooked - (await timeOfCall({})), 'ms');
  for (const count of [20, 200]) {
    const time = await inScratch({}, (scratch) => timeOfCommit(scratch, count), { git: true });
    report(`\`/commit -m\` of ${count} files, with start-up`, time, 'ms');
  }
}
