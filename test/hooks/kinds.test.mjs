import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { bash } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const SETTINGS = '~/.tongs/settings.json';
const on = (event, ...hooks) => ({ hooks: { [event]: [{ hooks }] } });
const GUARD = 'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - command: echo Guarded. >&2; exit 2';

test('what SessionStart hooks write to CLAUDE_ENV_FILE reaches later commands, and its secrets are masked', async () => {
  const adds = (line) => ({ command: `echo '${line}' >> "$CLAUDE_ENV_FILE"` });
  const project = makeProject({
    [SETTINGS]: on(
      'SessionStart',
      adds('export PATH="$PATH:/one"; STAGE=test'),
      adds('export PATH="$PATH:/two" API_TOKEN=k9Zq7xW2mP41aB3dE5fG'),
    ),
  });
  const model = await project.serve([bash('echo $STAGE $PATH $API_TOKEN "[$CLAUDE_ENV_FILE]"'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS]);
  expect(model.requests[1].results[0].text).toMatch(/^test \S+:\/(one:\/two|two:\/one) \[masked:API_TOKEN\] \[\]/);
});

test('an http hook gets the event without secrets, and one that fails approves nothing', async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    seen.push([request.headers.authorization, body.tool_input.command]);
    response.statusCode = body.tool_input.command === 'touch b' ? 500 : 200;
    response.end(body.tool_input.command === 'touch c' ? '' : '{"decision":"block","reason":"Policy says no."}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const hook = { type: 'http', url, headers: { Authorization: 'Bearer $LISTED$OTHER' }, allowedEnvVars: ['LISTED'] };
  const project = makeProject({ [SETTINGS]: on('PreToolUse', hook), '.env': 'DB_PASSWORD=k9Zq7xW2mP41' });
  project.onCleanUp(() => server.close());
  const model = await project.serve([bash('touch c'), bash('touch b'), bash('touch a k9Zq7xW2mP41'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS], { env: { LISTED: 'yes', OTHER: 'no' } });
  expect(['a', 'b', 'c'].filter(project.exists)).toEqual(['c']);
  expect(seen.at(-1)).toEqual(['Bearer yes', 'touch a [masked:DB_PASSWORD]']);
  expect(model.requests[3].text).toContain('Policy says no.');
});

test('a prompt hook has a model judge the event', async () => {
  const project = makeProject({ [SETTINGS]: on('Stop', { type: 'prompt', prompt: 'Tested? $ARGUMENTS' }) });
  const model = await project.serve(['Finished.', '{"ok":false,"reason":"Run the tests."}', 'Tested.', '{"ok":true}']);
  expect(await project.run(['-p', 'go'])).toMatchObject({ code: 0, stdout: 'Tested.\n' });
  expect(model.requests[1].text).toMatch(/Tested\? \{.*"last_assistant_message":"Finished."/);
  expect(model.requests[2].text).toContain('Run the tests.');
});

test("a skill's hooks run once it is used, and an agent's for that agent alone", async () => {
  const project = makeProject({
    '~/.claude/skills/careful/SKILL.md': `---\ndescription: Careful.\n${GUARD}\n---\nTake care.`,
    '~/.claude/agents/meek.md': `---\r\ndescription: Meek.\r\n${GUARD.replaceAll('\n', '\r\n')}\r\n---\r\nBe meek.`,
  });
  await project.serve([
    call('agent', { prompt: 'work', description: 'work', subagent_type: 'meek' }),
    bash('touch by-agent'),
    'Guarded.',
    bash('touch before'),
    call('skill', { name: 'careful' }),
    bash('touch after'),
    'Done.',
  ]);
  expect(await project.run(['-p', 'go', ...BYPASS])).toMatchObject({ code: 0 });
  expect(['by-agent', 'before', 'after'].filter(project.exists)).toEqual(['before']);
});

test('a skill whose hooks are broken does not run', async () => {
  const project = makeProject({ '~/.claude/skills/s/SKILL.md': '---\nhooks:\n  PreToolUse: guard.sh\n---\nGo.' });
  await project.serve([]);
  expect(await project.run(['-p', '/s'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/SKILL\.md need mending/),
  });
});

test("a worktree's creation and removal, a denial and a failure are events", async () => {
  const log = [{ hooks: [{ command: 'cat >> "$HOME/events"' }] }];
  const tearDown = [{ hooks: [{ command: `ls "$(sed 's/.*"worktree_path":"//; s/".*//')" > "$HOME/last"` }] }];
  const setUp = [{ hooks: [{ command: 'touch ready' }] }];
  const project = makeProject(
    {
      [SETTINGS]: {
        hooks: {
          WorktreeCreate: [...log, ...setUp],
          WorktreeRemove: [...log, ...tearDown],
          PermissionDenied: log,
          StopFailure: log,
        },
      },
    },
    { git: true },
  );
  const model = await project.serve([
    call('agent', { prompt: 'work', description: 'work', isolation: 'worktree' }),
    bash('ls'),
    'Seen.',
    bash('npm publish'),
    { status: 400, error: 'Bad.' },
  ]);
  await project.run(['-p', 'go']);
  expect(model.requests[2].results[0].text).toContain('ready');
  const events = project
    .read('~/events')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).hook_event_name);
  expect(events.sort()).toEqual(['PermissionDenied', 'StopFailure', 'WorktreeCreate', 'WorktreeRemove']);
  expect(project.read('~/last')).toBe('ready\n');
});
