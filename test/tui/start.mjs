import { makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';

/** A project, its scripted model and an idle tongs. The remaining options are the terminal's. */
export async function start(script, { files, args = [], git, ...options } = {}) {
  const project = makeProject(files, { git });
  const model = await project.serve(script);
  const tui = openTerminal(project, args, options);
  await tui.idle();
  return { project, model, tui };
}

/** A reply that is held back until `release` is called. */
export function gated(reply) {
  let release;
  const opened = new Promise((resolve) => {
    release = resolve;
  });
  return { reply: () => opened.then(() => reply), release };
}

export const lastAsked = (model) => model.requests.at(-1).messages.at(-1).text;
