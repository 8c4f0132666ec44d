import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { read, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const numbered = (count) => Array.from({ length: count }, (_, i) => `line ${i + 1}\n`).join('');

const textsOf = async (project, ...calls) =>
  (await (await scriptedAgent(project)).play({ calls })).map(({ text }) => text);
const oneByOne = async (project, ...calls) =>
  (await (await scriptedAgent(project)).play(...calls)).map(({ text }) => text);

test('a file reads the same whatever its line ends, mark and encoding', async () => {
  const files = { lf: 'é\nb\n', crlf: '\uFEFFé\r\nb', wide: Buffer.from('\uFEFFé\r\nb\r\n', 'utf16le') };
  const texts = await textsOf(makeProject(files), ...Object.keys(files).map((name) => read(name)));
  expect(texts).toEqual(Array(3).fill('1\té\n2\tb'));
});

test('a long file comes in pages that say how to go on', async () => {
  const project = makeProject({ long: numbered(2500), huge: numbered(600_000), empty: '' });
  const calls = [read('long'), read('long', { offset: 2500 }), read('long', { offset: 2501 }), read('empty')];
  const [first, last, past, empty, deep] = await oneByOne(
    project,
    ...calls,
    read('huge', { offset: 599_998, limit: 2 }),
  );
  expect(first).toMatch(/2000\tline 2000\n\[.*offset=2001/);
  expect([last, empty]).toEqual(['2500\tline 2500', '[The file is empty.]']);
  expect(past).toContain('only 2500 lines');
  expect(deep).toMatch(/^599998\tline 599998\n599999\tline 599999\n\[.*offset=600000/);
});

test('30 MB on one line give an excerpt, the size and a way on, and grep clips the line', async () => {
  const line = `[${'{"k":"value"},'.repeat(2_250_000)}"needle"]`;
  const agent = await scriptedAgent(makeProject({ 'big.json': line }));
  const [start, hit] = await agent.play(read('big.json'), call('grep', { pattern: 'needle' }));
  expect(start.text.length).toBeLessThan(15_000);
  expect(start.text).toContain('30.0 MB');
  expect(hit.text.length).toBeLessThan(600);
  const [next, end] = [start, hit].map(({ text }) => Number(text.match(/column.(\d+)/)[1]));
  expect(start.text.split('\n')[0]).toBe(`1\t${line.slice(0, next - 1)}`);
  expect((await agent.play(read('big.json', { column: end })))[0].text).toBe('1\tneedle"]');
});

test('what is no text file is named at once', async () => {
  const project = makeProject({ 'a.zip': Buffer.from('PK\x03\x04inside'), 'src/a': '' });
  execFileSync('mkfifo', [project.path('pipe')]);
  const calls = ['a.zip', 'pipe', '/dev/zero', 'src', 'absent'].map((name) => read(name));
  expect(await oneByOne(project, ...calls)).toEqual([
    'a.zip is a binary file: zip archive, 10 bytes.',
    expect.stringContaining('not a regular file'),
    expect.stringContaining('not a regular file'),
    expect.stringContaining('is a folder'),
    expect.stringContaining('does not exist'),
  ]);
});

test('an image is known by its content: a page or half a picture named .png is a text note', async () => {
  const pixel = Buffer.from(PIXEL, 'base64');
  const agent = await scriptedAgent(
    makeProject({ 'pic.png': '<html>404</html>', 'cut.png': pixel.subarray(0, 40), 'real.jpg': pixel }),
  );
  const [page, cut] = await agent.play(read('pic.png'), read('cut.png'));
  expect([page.text, cut.text]).toEqual([expect.stringContaining('not an image'), expect.stringContaining('damaged')]);
  expect(JSON.stringify(agent.model.requests.at(-1).body)).not.toContain('base64');
  await agent.play(read('real.jpg'));
  expect(JSON.stringify(agent.model.requests.at(-1).body)).toMatch(/"media_type":"image\/png"/);
});

test('a page from the middle of a private key is masked', async () => {
  const key = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const [text] = await textsOf(makeProject({ 'deploy.txt': key }), read('deploy.txt', { offset: 4, limit: 1 }));
  expect(text).toMatch(/^4\t\[masked:/);
});
