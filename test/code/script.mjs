import { call } from '../support/project.mjs';

export const edit = (file_path, old_string, new_string) => call('edit', { file_path, old_string, new_string });
export const read = (file_path) => call('read', { file_path });
export const deferred = (name, input) => call('tool_call', { name, input });

/** Makes the calls one by one, and then agrees to every reminder. */
export const inTurn = (calls) => (request) => {
  const next = calls[request.results.length] ?? 'Done.';
  return typeof next === 'function' ? next(request) : next;
};

/** The lines of all the reports that the model has got, wherever they stood. */
export const reported = (model) =>
  [...model.requests.at(-1).text.matchAll(/before your edits:\n((?:\S+:\d+:\d+ .*\n?)+)/g)].flatMap(([, lines]) =>
    lines.trim().split('\n'),
  );

export const resultsOf = (model) => model.requests.at(-1).results.map(({ text }) => text);
