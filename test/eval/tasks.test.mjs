import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { judge, programFor, projectFor, scriptCall, TASKS } from '../../eval/tasks.mjs';
import { lacks, lacksSandbox } from '../support/machine.mjs';

const cache = realpathSync(mkdtempSync(join(tmpdir(), 'tongs-eval-')));
afterAll(() => rmSync(cache, { recursive: true, force: true }));
const unconfined = lacksSandbox();

async function verdictAfter(task, solution) {
  const project = projectFor(task, cache);
  onTestFinished(project.cleanUp);
  if (solution) {
    const model = await project.serve([scriptCall(solution), 'Done.']);
    await project.run(['-p', task.prompt, '--permission-mode', 'auto']);
    const [result] = model.requests[1].results;
    expect(result.isError, result.text).toBeFalsy();
  }
  return judge(task, project);
}

for (const task of TASKS) {
  test.skipIf(unconfined || lacks(programFor(task)))(
    `the check of ${task.name} fails at first, and passes after its solution has run in auto`,
    { timeout: 300_000 },
    async () => {
      expect((await verdictAfter(task)).passed).toBe(false);
      const { passed, output } = await verdictAfter(task, task.solution);
      expect(passed, output).toBe(true);
    },
  );
}
