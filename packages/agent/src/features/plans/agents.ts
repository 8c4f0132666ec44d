import { type AgentDefinition, externalKind, type RenderText, UserError } from '@tongs/foundation';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import { DEFAULT_AGENT, selectAgent } from '@tongs/prompt/agents';
import type { Step } from './plan.ts';

const OWN_SOURCE = 'plans';
const DESCRIPTION_LENGTH = 200;

/** The agents of the built-in layers. */
const OWN = {
  data: 'Gathers facts.',
  insight: 'Analyses and reviews.',
  content: 'Writes code or documents.',
  ops: 'Runs commands.',
};

const isOwn = ({ id, source }: AgentDefinition, ...ids: (keyof typeof OWN)[]): boolean =>
  source === OWN_SOURCE && ids.some((own) => own === id);

/** A small model will do. */
export const isEasy = (agent: AgentDefinition): boolean => isOwn(agent, 'data', 'ops');
/** It is read-only unless its step names files to write. */
export const looksOnly = (agent: AgentDefinition): boolean => isOwn(agent, 'data', 'insight');
export const onlyReads = (agent: AgentDefinition): boolean => !!agent.readOnly || agent.permissionMode === 'plan';
/** It is taken to write files, even if its step names none. */
export const isWriter = (agent: AgentDefinition): boolean => !onlyReads(agent) && !looksOnly(agent) && !isEasy(agent);

export const summaryOf = ({ id, description }: AgentDefinition): string =>
  truncated(collapseSpace(description), DESCRIPTION_LENGTH) || `The agent ${id}.`;

/** Who can do a step. */
export class Agents {
  readonly #defined: AgentDefinition[];
  readonly #installed: string[];
  readonly #own: AgentDefinition[];

  /** `installed` names the built-in external agents that can run here. */
  constructor(defined: AgentDefinition[], installed: string[], text: RenderText) {
    this.#defined = defined;
    this.#installed = installed;
    this.#own = Object.entries(OWN).map(([id, description]) => ({
      id,
      name: id,
      description,
      source: OWN_SOURCE,
      prompt: text(`plans/executor-${id as keyof typeof OWN}`),
    }));
  }

  /** An agent of the user's that happens to be called `ops` does not take over that layer. A step has to name it. */
  find({ agent, executor }: Pick<Step, 'agent' | 'executor'>): AgentDefinition | undefined {
    const [defined, own] = [selectAgent(this.#defined, executor), selectAgent(this.#own, executor)];
    return agent ? (defined ?? own) : (own ?? defined);
  }

  of(step: Pick<Step, 'agent' | 'executor'>, where = ''): AgentDefinition {
    const found = this.find(step);
    if (found) return found;
    const known = [...this.#own, ...this.#defined].map(({ id }) => id).join(', ');
    throw new UserError(`${where}There is no agent "${step.executor}". The known agents are ${known}.`);
  }

  /** Those that the planner is told of, beside the layers. */
  offered(): AgentDefinition[] {
    return this.#defined.filter((agent) =>
      agent.source === 'built-in'
        ? externalKind(agent) && this.#installed.includes(agent.id)
        : agent.id !== DEFAULT_AGENT,
    );
  }
}
