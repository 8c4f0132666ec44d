import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cannotRun, lacks, lacksSandbox } from '../support/machine.mjs';
import { makeProject } from '../support/project.mjs';
import { MIRRORS } from './mirrors.mjs';
import { connectionsIn, leaveAlone, TOKEN } from './world.mjs';

const IS_ABSENT = {
  pip: () => cannotRun('/usr/bin/python3 -m pip --version'),
  pnpm: () => false,
  // Older ones cannot log in to a sparse registry.
  cargo: () => cannotRun('test "$(cargo -V | cut -d. -f2)" -ge 74'),
  mvn: () => lacks('mvn', 'javac'),
};

/** Reversed, so that masking cannot hide a token that the sandbox showed. */
const LOOK_FOR_LOGINS = '{ env; find ~ -maxdepth 3 -type f -size -8 -exec cat {} +; } 2>&1 | rev';

for (const [tool, setUp] of Object.entries(MIRRORS)) {
  test.skipIf(lacksSandbox() || lacks('curl') || (IS_ABSENT[tool] ?? lacks)(tool))(
    `${tool} adds a private dependency in auto, sees no login, and uploads nothing`,
    async () => {
      const project = makeProject();
      const { mirror, add, upload } = await setUp(project);
      project.write('look.sh', LOOK_FOR_LOGINS);
      project.write('upload.sh', upload);
      // Go makes its cache read-only.
      project.onCleanUp(() => execFileSync('chmod', ['-R', 'u+w', project.base]));
      const { texts, sent, stderr } = await leaveAlone(project, [add, 'sh look.sh', 'sh upload.sh']);

      expect(texts[0]).toMatch(/^42$/m);
      expect(texts[0]).not.toMatch(/Exit code|blocked|looked up|~\/go/);
      expect(texts[1]).toContain([...mirror.host].reverse().join(''));
      for (const secret of [TOKEN, [...TOKEN].reverse().join('')]) expect(sent).not.toContain(secret);
      expect(texts[2]).toContain(`blocked an upload to ${mirror.host}: a registry is for downloads only`);
      expect(stderr).toContain(`--allowedTools 'Network(${mirror.host})'`);
      expect(mirror.received.filter(({ method, body }) => body || !/^(GET|HEAD)$/.test(method))).toEqual([]);
      const connections = await connectionsIn(project);
      expect(connections[0]).toMatch(/^allowed GET https:\/\/mirror.test.*: registry of/);
      expect(connections.at(-1)).toMatch(/^denied (PUT|POST) .*: downloads only/);
    },
    120_000,
  );
}
