import { makeScratch } from '../test/support/scratch.mjs';
import { succeed, timed } from './measure.mjs';

const skill = (n) => [`~/.tongs/skills/s${n}/SKILL.md`, `---\ndescription: Skill ${n}\n---\nDo it.\n`];

export default async (report) => {
  for (const count of [20, 200]) {
    const project = makeScratch(Object.fromEntries(Array.from({ length: count }, (_, n) => skill(n))));
    // An engine's own start would be most of the time.
    project.write('~/.tongs/settings.json', { container: { engine: project.path('no-engine') } });
    const time = (...args) => timed(() => succeed(project, args), 3);
    try {
      await project.serve([]);
      report(`doctor with ${count} skills`, await time('doctor'), 'ms');
      if (count > 20) continue;
      report('completion script, as each new shell asks for it', await time('completion', 'bash'), 'ms');
      report('demo without a terminal', await time('demo'), 'ms');
    } finally {
      await project.cleanUp();
    }
  }
};
