import { call } from '../support/model/server.mjs';

export const INTENT = { domain: 'content', category: 'feature', confidence: 0.9, language: 'English' };

export const stageOf = ({ tools }) =>
  tools.find(({ name }) => name.startsWith('submit_'))?.name.slice('submit_'.length) ?? 'step';
export const stepOf = (request) =>
  stageOf(request) === 'step' ? request.text.match(/Your step: (.*)/)?.[1] : undefined;
export const isRepair = (request) => request.messages.at(-1).text.includes("The step's check failed");

/** A model for every stage. `plans` are submitted in turn, `work(title, request)` answers the steps, and `steer` a message. */
export function planning({ intent = INTENT, plans, steer, work = (title) => `Did ${title}.` }) {
  let submitted = 0;
  return (request) => {
    switch (stageOf(request)) {
      case 'intent':
        return call('submit_intent', typeof intent === 'function' ? intent(request) : intent);
      case 'steering':
        return steer ? call('submit_steering', steer(request)) : 'No idea.';
      case 'plan':
        return call('submit_plan', { todos: plans[Math.min(submitted++, plans.length - 1)] });
      case 'report':
        return call('submit_report', {
          summary: 'The summary.',
          findings: ['A finding.'],
          next_actions: ['An action.'],
        });
      default:
        return work(stepOf(request), request);
    }
  };
}

export const todo = (id, more) => ({ id, title: id, layer: 'insight', ...more });

/** The titles of the steps that were begun, in order. */
export const stepsRun = (model) =>
  model.requests
    .filter((request) => !request.messages.some(({ role }) => role === 'assistant'))
    .flatMap((request) => stepOf(request) ?? []);

export const shown = async (project, id) => JSON.parse((await project.run(['plan', 'show', id, '--json'])).stdout);

/** A promise with its `open()`. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

/** Saves a plan without running it, and returns its id. */
export async function propose(project, ...args) {
  const { stdout, stderr } = await project.run(['plan', 'do the big thing', ...args]);
  const id = stdout.match(/plan approve (\w+)/)?.[1];
  if (!id) throw new Error(`No plan was saved: ${stderr}`);
  return id;
}
