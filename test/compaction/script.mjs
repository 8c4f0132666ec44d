import { call, sdk } from '../support/project.mjs';

export const isSummaryRequest = (request) => request.messages.at(-1).text.includes('Write the summary now');

/** A tool whose output has a known size, and starts and ends with its number. */
export function fillerTool() {
  const { defineTool, z } = sdk();
  return defineTool({
    name: 'filler',
    description: 'Returns filler.',
    input: z.object({ n: z.number(), size: z.number() }),
    prepare: ({ n, size }) => ({
      title: 'Filler',
      access: [],
      run: async () => ({ text: `begin-${n}- ${'some plain words '.repeat(size / 17)}end-${n}-` }),
    }),
  });
}

/** Calls the filler `turns` times and then ends. `summary` answers the compressor. */
export function working(turns, size, summary = 'SUMMARY of the work.') {
  let n = 0;
  return (request) => {
    if (isSummaryRequest(request)) return typeof summary === 'function' ? summary(request) : summary;
    return n++ < turns ? call('filler', { n, size }) : 'Finished.';
  };
}
