import { makeProject } from '../support/project.mjs';

/** Sends one message in a trusted project with these files. `warnings` is one text. */
export async function send(files, options = {}, text = 'hello') {
  const project = makeProject(files);
  const model = await project.serve(() => 'Done.');
  const agent = project.agent({ trust: true, ...options });
  await agent.run(text);
  const [request] = model.requests;
  return {
    project,
    model,
    agent,
    request,
    system: request.system,
    query: queryOf(request),
    warnings: warningsOf(agent),
  };
}

export const warningsOf = (agent) =>
  agent
    .eventsOf('notice')
    .flatMap((notice) => (notice.level === 'warning' ? notice.text : []))
    .join('\n');

/** The last text of the last message that is not one of tongs's notes. */
export function queryOf(request) {
  const { content } = request.body.messages.at(-1);
  return content.findLast((part) => part.text && !part.text.startsWith('<system-reminder>'))?.text;
}

export const keyOf = (request) => request.text.match(/<user_query key="([0-9a-f]{16})">/)[1];

export const wrapped = (request, text) => `<user_query key="${keyOf(request)}">\n${text}\n</user_query>`;
