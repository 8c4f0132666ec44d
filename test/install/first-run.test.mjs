import { chmodSync, readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KEY, makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';

const filesIn = (project) => readdirSync(project.base, { recursive: true }).sort();

/** A project whose provider is on loopback, and has no key yet. */
async function withoutKey(files) {
  const project = makeProject(files);
  const model = await project.serve(() => 'Hello.');
  delete project.env.ANTHROPIC_API_KEY;
  return { project, model };
}

const answering = (project, answers) => project.agent({ firstRun: true, answer: () => answers.shift() });
const notices = (agent) => agent.eventsOf('notice').map(({ text }) => text);

/** A dialog ignores keys for a moment after it opens. */
const pressUntil = (tui, key, text) =>
  expect.poll(() => tui.text().includes(text) || tui.press(key), { interval: 900 }).toBe(true);

test.each(['anthropic', 'ollama'])('with %s set up, nothing is asked', async (provider) => {
  const project = makeProject();
  await project.serve(['Hello.'], { providers: [provider] });
  const agent = answering(project, []);
  expect((await agent.run('hi')).text).toBe('Hello.');
  expect(agent.eventsOf('question')).toEqual([]);
});

test('a pasted key is hidden, checked and stored, and the first message is then sent', async () => {
  const { project } = await withoutKey();
  const tui = openTerminal(project, ['say hello']);
  await tui.waitFor('See the demo');
  await pressUntil(tui, 'enter', 'Paste your API key');
  tui.paste(KEY);
  await pressUntil(tui, 'enter', 'Whose key is it?');
  await pressUntil(tui, 'enter', 'The key works.');
  await tui.waitFor('Hello.');
  expect(tui.raw).not.toContain(KEY);
  expect(JSON.parse(project.read('~/.tongs/keys.json'))).toEqual({ anthropic: KEY });
  expect(statSync(project.path('~/.tongs/keys.json')).mode & 0o777).toBe(0o600);
  expect(await project.run(['-p', 'again'])).toMatchObject({ code: 0, stdout: 'Hello.\n' });
});

test('a refused key is not stored, and the screen comes back', async () => {
  const { project } = await withoutKey();
  const agent = answering(project, ['key', 'sk-ant-wrong-000000000000']);
  await expect(agent.ready).rejects.toThrow('No model is set up');
  expect(notices(agent).at(-1)).toMatch(/Nothing was saved. anthropic did not accept the API key/);
  expect(agent.eventsOf('question').map(({ question }) => question.kind)).toEqual(['choice', 'text', 'choice']);
  expect(project.exists('~/.tongs/keys.json')).toBe(false);
});

test("a profile's whole line gives its key, and an open key file is closed", async () => {
  const { project } = await withoutKey({ '~/.tongs/keys.json': { other: 'kept' } });
  chmodSync(project.path('~/.tongs/keys.json'), 0o644);
  await answering(project, ['key', ` export ANTHROPIC_API_KEY="${KEY}"\n`, 'anthropic']).ready;
  expect(JSON.parse(project.read('~/.tongs/keys.json'))).toEqual({ other: 'kept', anthropic: KEY });
  expect(statSync(project.path('~/.tongs/keys.json')).mode & 0o777).toBe(0o600);
});

test('a local server is found at the typed address, and remembered', async () => {
  const { project } = await withoutKey();
  const address = project.env.ANTHROPIC_BASE_URL.replace('http://', '');
  const agent = answering(project, ['local', project.env.OLLAMA_HOST, 'local', address]);
  expect((await agent.run('hi')).text).toBe('Hello.');
  expect(notices(agent)[0]).toMatch(/No server at .* lists a model/);
  expect(JSON.parse(project.read('~/.tongs/settings.json')).model).toBe('local/local:8b');
  expect(await project.run(['-p', 'again'])).toMatchObject({ code: 0, stdout: 'Hello.\n' });
});

test('Enter alone leads from the first screen through the demo to undo', async () => {
  const project = makeProject();
  const tui = openTerminal(project);
  await tui.waitFor('See the demo');
  tui.press('up');
  await pressUntil(tui, 'enter', 'This demo is a script, not a model.');
  await pressUntil(tui, 'enter', 'restored: cart.mjs');
  expect(tui.text()).toContain('PASS: the total is 17');
  await tui.submit('/exit');
  expect((await tui.exited).exitCode).toBe(0);
  expect(tui.text()).not.toContain('Resume with');
  expect(readdirSync(project.env.TMPDIR)).toEqual([]);
});

test('the demo says so when its edit is refused, and a hang-up leaves nothing behind', async () => {
  const project = makeProject();
  const before = filesIn(project);
  const tui = openTerminal(project, ['demo']);
  await tui.waitFor('Yes, once');
  await pressUntil(tui, 'escape', 'The edit was not made');
  tui.child.kill('SIGHUP');
  await tui.exited;
  expect(filesIn(project)).toEqual(before);
});

test('without a terminal the demo fixes, tests and undoes, asks no model and leaves nothing behind', async () => {
  const project = makeProject({ '.tongs/settings.json': 'broken' });
  const model = await project.serve([]);
  const before = filesIn(project);
  const { code, stdout } = await project.run(['demo']);
  expect(stdout).toMatch(/a script, not a model.*Allow: Edit.*PASS.*restored: `cart.mjs`.*sum \+= price;/s);
  expect([code, model.connections]).toEqual([0, 0]);
  expect(filesIn(project)).toEqual(before);
});

test.each(['URL.parse', 'process.getBuiltinModule'])('a Node without %s is told what cures it', async (part) => {
  const project = makeProject({ 'old.cjs': `delete ${part};` });
  const { code, stderr } = await project.run(['-p', 'hi'], { env: { NODE_OPTIONS: '--require ./old.cjs' } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/needs Node .*\n {2}npx --yes node@24 '.*tongs\.cjs'\n$/)]);
});
