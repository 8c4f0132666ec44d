import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { edit, read, scriptedAgent, write } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { makeNotebook, makePdf, makePng } from './documents.mjs';

const { PhotonImage } = createRequire(new URL('../../packages/core/', import.meta.url))('@silvia-odwyer/photon-node');

const imagesSent = ({ model }) =>
  Array.from(JSON.stringify(model.requests.at(-1).body).matchAll(/"data":"([^"]+)"/g), ([, data]) =>
    PhotonImage.new_from_byteslice(Buffer.from(data, 'base64')),
  );
const sizeOf = (image) => [image.get_width(), image.get_height()];

test('a PDF is read by page, and a scanned page as a picture', async () => {
  const pages = Array.from({ length: 25 }, (_, i) => (i === 23 ? null : `Words on sheet ${i + 1}`));
  const agent = await scriptedAgent(makeProject({ 'a.pdf': makePdf(pages), 'bad.pdf': '%PDF-1.4\nnothing' }));
  const [start, range, end, past, unclear, bad] = await agent.play({
    calls: [
      ...[{}, { pages: '2-3' }, { offset: 24 }, { pages: 26 }, { pages: '3-1' }].map((more) => read('a.pdf', more)),
      read('bad.pdf'),
    ],
  });
  expect(start.text).toMatch(/^\[Page 1 of 25\]\nWords on sheet 1\n.*sheet 20\n\[Continue with offset=21/s);
  expect(range.text.match(/sheet \d+/g)).toEqual(['sheet 2', 'sheet 3']);
  expect(end.text).toBe('[Page 24 of 25, with its picture attached]\n[Page 25 of 25]\nWords on sheet 25');
  expect(imagesSent(agent).map(sizeOf)).toEqual([[8, 8]]);
  expect(past.text).toContain('only 25 pages');
  expect(unclear.text).toContain('one range');
  expect(bad).toMatchObject({ isError: true, text: expect.stringContaining('damaged') });
});

test('an image that a provider would refuse is scaled down', async () => {
  const agent = await scriptedAgent(makeProject({ 'big.png': makePng(2400, 1500), 'long.png': makePng(20, 15_800) }));
  const [big] = await agent.play({ calls: [read('big.png'), read('long.png')] });
  expect(big.text).toContain('2400x1500 pixels are shown as 2191x1369');
  expect(imagesSent(agent).map(sizeOf)).toEqual([
    [2191, 1369],
    [10, 7900],
  ]);
});

test('so is one that comes with a message, and one that cannot be is left out with a warning', async () => {
  const project = makeProject();
  const model = await project.serve(['Seen.']);
  const agent = project.agent();
  const whole = makePng(2400, 1500);
  const images = [whole, whole.subarray(0, 4e6)].map((bytes) => ({
    type: 'image',
    mediaType: 'image/png',
    data: bytes.toString('base64'),
  }));
  await agent.run({ text: 'Look.', images });
  expect(JSON.stringify(model.requests[0].body).match(/image\/\w+/g)).toEqual(['image/jpeg']);
  expect(agent.eventsOf('notice')).toMatchObject([{ text: expect.stringContaining('An image was left out') }]);
});

test('a large photo is turned as its camera says', async () => {
  const pixels = new Uint8Array(4 * 64 * 32).fill(255).map((value, i) => (i % 256 < 128 && i % 4 < 3 ? 0 : value));
  const darkLeft = Buffer.from(new PhotonImage(pixels, 64, 32).get_bytes_jpeg(90));
  const clockwise = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const photo = Buffer.concat([darkLeft.subarray(0, 2), clockwise, darkLeft.subarray(2), Buffer.alloc(4e6)]);
  const agent = await scriptedAgent(makeProject({ 'photo.jpg': photo }));
  await agent.play(read('photo.jpg'));
  const [image] = imagesSent(agent);
  expect(sizeOf(image)).toEqual([32, 64]);
  expect([0, -4].map((at) => image.get_raw_pixels().at(at) > 128)).toEqual([false, true]);
});

const PLOT = { output_type: 'display_data', data: { 'image/png': 'AAAA'.repeat(1.2e6), 'text/plain': ['<Figure>'] } };
const LOG = { output_type: 'stream', name: 'stdout', text: Array.from({ length: 500 }, (_, i) => `step ${i}\n`) };
const CELLS = [
  ['intro', '# Größen'],
  ['load', 'rows = load("a.csv")\nrows.head()', [LOG]],
  ['draw', 'plot(rows)', []],
];

test('a notebook shows its cells, with their outputs in short', async () => {
  const notebook = makeNotebook(CELLS.with(2, ['draw', 'plot(rows)', [PLOT]]));
  const [{ text }] = await (await scriptedAgent(makeProject({ 'a.ipynb': notebook }))).play(read('a.ipynb'));
  expect(text).toContain('3\t[code cell, id load]\n4\trows = load("a.csv")');
  expect(text).toMatch(/step 9\n\d+\t\[480 more lines\].*step 499.*plot\(rows\).*<Figure> \[image\/png\]/s);
  expect(text.length).toBeLessThan(1000);
});

test('a notebook loses nothing to a write of its cells as text, an edit for another cell, or a new type', async () => {
  const notebook = makeNotebook(CELLS);
  notebook.cells[0].attachments = { 'a.png': { 'image/png': 'AAAA' } };
  notebook.cells[2].outputs = [
    { data: { 'text/html': '<b>' } },
    { data: { 'text/markdown': '*hi*', 'text/plain': '<M>' } },
  ];
  const project = makeProject({ 'a.ipynb': notebook });
  const [shown, ...results] = await (await scriptedAgent(project)).play(
    read('a.ipynb'),
    write('a.ipynb', '[code cell, id load]\nrows = 1'),
    edit('a.ipynb', 'a.csv', 'b.csv', { cell_id: 'draw' }),
    edit('a.ipynb', 'rows', 'table', { cell_id: 'draw' }),
    call('NotebookEdit', { notebook_path: 'a.ipynb', cell_id: 'intro', cell_type: 'raw', new_source: 'x' }),
  );
  expect(shown.text).toMatch(/\[text\/html\]\n\d+\t\*hi\*/);
  expect(results.map(({ isError }) => Boolean(isError))).toEqual([true, true, false, false]);
  expect(project.read('a.ipynb')).toMatch(/"attachments".*AAAA.*"raw".*rows = load.*a\.csv.*plot\(table\)/s);
});

test('a notebook with a merge conflict is read and mended as text', async () => {
  const whole = JSON.stringify(makeNotebook(CELLS), null, 1);
  const project = makeProject({ 'a.ipynb': `=======\n${whole}` });
  const [{ text }] = await (await scriptedAgent(project)).play(read('a.ipynb'), edit('a.ipynb', '=======\n', ''));
  expect(text).toMatch(/^1\t=======.*no valid notebook/s);
  expect(project.read('a.ipynb')).toBe(whole);
});

test.each([
  ['as Jupyter saves it', (value) => `${JSON.stringify(value, null, 1)}\n`],
  ['with CRLF and a mark', (value) => `\uFEFF${JSON.stringify(value, null, 2).replaceAll('\n', '\r\n')}`],
  ['on one line', (value) => JSON.stringify(value)],
])("edits change a notebook's cells and no other byte: %s", async (_, spell) => {
  const saved = (cells) => spell(makeNotebook(cells)).replace('"python3"', '"python3","ratio":1.0');
  const project = makeProject({ 'a.ipynb': saved(CELLS) });
  const agent = await scriptedAgent(project);
  const cell = (input) => call('edit', { notebook_path: 'a.ipynb', ...input });
  const patch = '*** Begin Patch\n*** Update File: a.ipynb\n@@\n-rows.head()\n+rows.tail()\n*** End Patch';
  const results = await agent.play(
    edit('a.ipynb', 'rows', 'table'),
    edit('a.ipynb', '"nbformat"', 'nbformat'),
    cell({ cell_id: 'absent', new_source: '' }),
    edit('a.ipynb', '"a.csv")\nrows', '"b\\\\c.csv")\nprint(1)\nrows'),
    call('apply_patch', { input: patch }),
    cell({ cell_id: 'cell-2', cell_type: 'markdown', new_source: 'No\nplot' }),
    cell({ cell_id: 'intro', edit_mode: 'delete' }),
    cell({ edit_mode: 'insert', cell_type: 'markdown', new_source: 'First' }),
    cell({ cell_id: 'draw', edit_mode: 'insert', cell_type: 'markdown', new_source: 'Last' }),
  );
  expect(results.filter(({ isError }) => isError).map(({ text }) => text)).toEqual([
    expect.stringContaining('the cells load, draw'),
    expect.stringContaining('would break'),
    expect.stringContaining('intro, load, draw'),
  ]);
  const [first, last] = project.read('a.ipynb').match(/(?<=")[\da-f]{8}(?=")/g);
  const load = ['load', 'rows = load("b\\\\c.csv")\nprint(1)\nrows.tail()', [LOG]];
  expect(project.read('a.ipynb')).toBe(saved([[first, 'First'], load, ['draw', 'No\nplot'], [last, 'Last']]));
});
