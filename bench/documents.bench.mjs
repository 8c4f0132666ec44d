import { makeNotebook, makePdf, makePng } from '../test/files/documents.mjs';
import { median, timed } from './measure.mjs';
import { BYPASS, call, inScratch, many, playCalls, startAgent, succeed } from './scenes.mjs';

export const title = 'Documents and memory';

const PLOT = { output_type: 'display_data', data: { 'image/png': 'A'.repeat(40_000) } };
const notebook = (cells) => makeNotebook(many(cells, (i) => [`c${i}`, `plot(${i}, 0)`, [PLOT]]));
const pdf = (pages) => makePdf(many(pages, (i) => `Page ${i} `.repeat(8)));
const read = (file_path) => call('read', { file_path });
const edit = (file_path, n) => call('edit', { file_path, old_string: `plot(${n}, 0)`, new_string: 'pass' });

async function reportCalls(report, label, scratch, make) {
  const { waits } = await playCalls(scratch, many(3, make), { args: BYPASS });
  report(label, median(waits), 'ms');
}

export default async function (report) {
  const cases = [
    ...[2, 1000].map((pages) => [`read a PDF of ${pages} pages`, 'a.pdf', pdf(pages), read]),
    ...[5, 500].flatMap((cells) =>
      [read, edit].map((make) => [`${make.name} a notebook of ${cells} plots`, 'a.ipynb', notebook(cells), make]),
    ),
    ['read a PNG of 12 megapixels', 'a.png', makePng(4000, 3000), read],
  ];
  for (const [label, name, content, make] of cases)
    await inScratch({ [name]: content }, (scratch) => reportCalls(report, label, scratch, (n) => make(name, n)));

  for (const count of [5, 500]) {
    await inScratch({}, async (scratch) => {
      await scratch.serve(({ index }) => `Answer topic${index}x.`, { keep: false });
      const agent = startAgent(scratch);
      for (let n = 0; n < count; n++) for (const text of ['/clear', `question ${n}`]) await agent.run(text);
      await agent.close();
      await reportCalls(report, `recall in ${count} conversations`, scratch, (n) =>
        call('recall', { query: `topic${n}x` }),
      );
    });
  }
  let lines = 0;
  await inScratch({}, async (scratch) => {
    await scratch.serve([]);
    report('`tongs -p /remember`', await timed(() => succeed(scratch, ['-p', `/remember Rule ${lines++}`])), 'ms');
  });
}
