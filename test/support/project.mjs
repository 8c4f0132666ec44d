import { createRequire } from 'node:module';
import { onTestFinished } from 'vitest';
import { makeScratch } from './scratch.mjs';

export { call, KEY } from './model/server.mjs';

export const BYPASS = ['--permission-mode', 'bypassPermissions'];

/** The built SDK. */
export const sdk = () => createRequire(import.meta.url)('../../dist/chunks/sdk.cjs');

/** A scratch project that lasts as long as the test. */
export function makeProject(files, options) {
  const project = makeScratch(files, options);
  onTestFinished(project.cleanUp);

  /**
   * An agent in this project, with its `events` so far. With `answer(question)`, it is attended.
   * A promise that never settles leaves the question open.
   */
  project.agent = ({ answer, ...agentOptions } = {}) => {
    const agent = sdk().createAgent({ cwd: project.root, env: project.env, attended: !!answer, ...agentOptions });
    const events = [];
    agent.subscribe(async (event) => {
      events.push(event);
      if (event.type === 'question') agent.send({ type: 'answer', id: event.id, answer: await answer(event.question) });
    });
    project.onCleanUp(agent.close);
    return Object.assign(agent, { events, eventsOf: (type) => events.filter((event) => event.type === type) });
  };
  return project;
}
