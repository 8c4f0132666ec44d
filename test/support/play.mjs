import { call } from './project.mjs';

export const bash = (command, more) => call('bash', { command, ...more });
export const read = (file_path, more) => call('read', { file_path, ...more });
export const write = (file_path, content) => call('write', { file_path, content });
export const edit = (file_path, old_string, new_string, more) =>
  call('edit', { file_path, old_string, new_string, ...more });

/**
 * An agent whose model does as it is told. `play(...steps)` is one request, and resolves to its tool results.
 * A step is a reply, or a function: something that the user does at that point.
 */
export async function scriptedAgent(project, options = {}) {
  let waiting = [];
  const model = await project.serve(async () => {
    while (typeof waiting[0] === 'function') await waiting.shift()();
    return waiting.shift() ?? 'Done.';
  });
  const agent = project.agent({ env: { ...project.env }, permissionMode: 'bypassPermissions', ...options });
  let count = 0;
  return Object.assign(agent, {
    model,
    async play(...steps) {
      waiting = steps;
      const known = new Set(model.requests.at(-1)?.results.map(({ id }) => id));
      const result = await agent.run(`Request ${++count}`);
      if (result.outcome !== 'done') throw new Error(result.text);
      return model.requests.at(-1).results.filter(({ id }) => !known.has(id));
    },
    /** What a slash command prints. */
    say: async (line) => (await agent.run(line)).text,
  });
}
