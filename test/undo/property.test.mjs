import { chmodSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bash, edit, scriptedAgent, write } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { contentsOf } from './tree.mjs';

const FILES = 3;
const SLOTS = 8;

const file = fc.record({
  lineEnd: fc.constantFrom('\n', '\r\n'),
  head: fc.constantFrom('', '\xEF\xBB\xBF', 'ni\xF1o '),
  unended: fc.boolean(),
  mode: fc.constantFrom(0o644, 0o600, 0o755),
});

const step = fc.record({
  by: fc.constantFrom('user', 'tool', 'shell'),
  action: fc.constantFrom('replace', 'insert', 'create', 'delete'),
  file: fc.nat(FILES - 1),
  slot: fc.nat(SLOTS / 2 - 1),
});

const nameOf = (index) => `${'d/'.repeat(index)}file${index}`;

function populate(files) {
  const project = makeProject({ 'agent/old0': 'x', 'agent/old1': 'y', 'user/old0': 'x', 'user/old1': 'y' });
  for (const [index, { lineEnd, head, unended, mode }] of files.entries()) {
    const text = Array.from({ length: SLOTS }, (_, slot) => `<${slot}>`).join(lineEnd);
    project.write(nameOf(index), Buffer.from(head + text + (unended ? '' : lineEnd), 'latin1'));
    chmodSync(project.path(nameOf(index)), mode);
  }
  return project;
}

// The user has the even lines of each file and the agent the odd ones, so they are neighbours but never overlap.
function asUser(project, { action, file, slot }, index) {
  const [name, mark] = [nameOf(file), `<${2 * slot}>`];
  if (action === 'create') return project.write(`user/${file}/new${index}`, `user ${index}`);
  if (action === 'delete') return rmSync(project.path(`user/old${slot % 2}`), { force: true });
  project.write(name, Buffer.from(project.read(name, 'latin1').replace(mark, `${mark} user ${index}`), 'latin1'));
}

function asAgent({ by, action, file, slot }, index) {
  const [name, mark, created] = [nameOf(file), `<${2 * slot + 1}>`, `agent/${file}/new${index}`];
  if (action === 'delete') return bash(`rm -f agent/old${slot % 2}`);
  if (action === 'create')
    return by === 'tool' ? write(created, 'new') : bash(`mkdir -p agent/${file}; ln -s x ${created}`);
  if (by === 'shell') return bash(`LC_ALL=C sed -i 's/${mark}/& shell ${index}/' ${name}`);
  return edit(name, mark, `${mark}${action === 'insert' ? '\n' : ' '}tool ${index}`);
}

test("for any interleaving, undo leaves exactly the user's changes, and redo brings back the agent's", async () => {
  const property = fc.asyncProperty(
    fc.array(file, { minLength: FILES, maxLength: FILES }),
    fc.array(step, { minLength: 4, maxLength: 14, size: 'max' }),
    async (files, steps) => {
      const [project, userOnly] = [populate(files), populate(files)];
      for (const [index, each] of steps.entries()) if (each.by === 'user') asUser(userOnly, each, index);
      const agent = await scriptedAgent(project);
      const results = await agent.play(
        ...steps.map((each, index) => (each.by === 'user' ? () => asUser(project, each, index) : asAgent(each, index))),
      );
      expect(results.filter(({ isError }) => isError)).toEqual([]);
      const both = contentsOf(project.root);
      await agent.say('/undo');
      expect(contentsOf(project.root)).toEqual(contentsOf(userOnly.root));
      await agent.say('/redo');
      expect(contentsOf(project.root)).toEqual(both);
      await agent.close();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 30 });
});
