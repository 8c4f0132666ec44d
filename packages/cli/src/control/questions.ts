// The agent's questions, as `can_use_tool` requests.
import { isDeepStrictEqual } from 'node:util';
import type { Agent } from '@tongs/agent';
import { viewOf } from '@tongs/core/command-hooks';
import {
  type AgentEvent,
  type ChoiceQuestion,
  MAIN_AGENT,
  messageOf,
  type PermissionAnswer,
  type PermissionQuestion,
  type ToolCall,
} from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';
import { printError } from '../terminal/print.ts';
import type { Client } from './client.ts';
import { permissionSchema } from './wire.ts';

type Asked = Extract<AgentEvent, { type: 'question' }>;

export class Questions {
  /** False in the mode `dontAsk`. */
  asks = true;
  readonly #client: Client;
  readonly #agent: Agent;
  readonly #setMode: (mode: string) => Promise<unknown>;
  readonly #calls = new Map<string, ToolCall>();
  readonly #open = new Map<string, AbortController>();
  /** Unknown until the agent has started. What it asks before that, such as trust, is for a flag to say. */
  #cwd: string | undefined;

  constructor(client: Client, agent: Agent, setMode: (mode: string) => Promise<unknown>) {
    this.#client = client;
    this.#agent = agent;
    this.#setMode = setMode;
  }

  take(event: AgentEvent): void {
    if (event.type === 'conversation') this.#cwd = event.cwd;
    else if (event.type === 'tool_start') this.#calls.set(event.call.id, event.call);
    else if (event.type === 'tool_end') this.#calls.delete(event.message.callId);
    else if (event.type === 'question_closed') this.#open.get(event.id)?.abort();
    else if (event.type === 'question') void this.#answer(event);
  }

  async #answer(asked: Asked): Promise<void> {
    const { id, question } = asked;
    const closed = new AbortController();
    this.#open.set(id, closed);
    let answer: PermissionAnswer | string | undefined;
    try {
      if (this.#cwd && this.asks && question.kind === 'permission')
        answer = await this.#permission(question, asked, this.#cwd, closed.signal);
      if (this.#cwd && this.asks && question.kind === 'choice')
        answer = await this.#choice(question, asked, closed.signal);
    } catch (error) {
      if (!closed.signal.aborted) printError(`warning: a question counts as refused: ${messageOf(error)}`);
    }
    this.#open.delete(id);
    this.#agent.send({ type: 'answer', id, answer });
  }

  async #permission(
    question: PermissionQuestion,
    asked: Asked,
    cwd: string,
    signal: AbortSignal,
  ): Promise<PermissionAnswer> {
    const { callId, tool, title, reason, offer, rules = [] } = question;
    const call = this.#calls.get(callId) ?? { type: 'tool_call', id: callId, name: tool, input: {} };
    const { tool_name, tool_input: input } = viewOf(call, cwd);
    const offered = rules.map((rule) => {
      const [, toolName, ruleContent] = /^([^(]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
      return { toolName, ruleContent };
    });
    const suggestions = offer ? [{ type: 'addRules', rules: offered, behavior: 'allow', destination: 'session' }] : [];
    const fields = {
      tool_name,
      input,
      tool_use_id: callId,
      title,
      decision_reason: reason,
      permission_suggestions: suggestions,
    };
    const reply = await this.#ask(fields, asked, signal);
    if (reply.behavior === 'deny') return { decision: 'deny', note: reply.message };
    let decision: 'once' | 'session' | 'always' = 'once';
    for (const { type, behavior, destination, mode, rules: added } of reply.updatedPermissions ?? []) {
      if (type === 'setMode' && mode) continue;
      const asOffered =
        offer && type === 'addRules' && behavior === 'allow' && JSON.stringify(added) === JSON.stringify(offered);
      if (asOffered) decision = destination === 'session' ? 'session' : 'always';
      else
        printError(`warning: the permission update ${type} was not applied. Only a suggested one, or setMode, can be.`);
    }
    const changed =
      reply.updatedInput && Object.keys(reply.updatedInput).length && !isDeepStrictEqual(reply.updatedInput, input);
    return { decision, input: (changed && reply.updatedInput) || undefined };
  }

  async #choice(
    { title, body, choices }: ChoiceQuestion,
    asked: Asked,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const call = [...this.#calls.values()].findLast(({ name }) => name === 'present_plan' || name === 'ask_user');
    const tool_use_id = call?.id ?? asked.id;
    if (call?.name === 'present_plan') {
      const reply = await this.#ask({ tool_name: 'ExitPlanMode', input: call.input, tool_use_id }, asked, signal);
      if (reply.behavior === 'deny') return `No. ${reply.message ?? ''}`;
      const mode = reply.updatedPermissions?.find(({ type }) => type === 'setMode')?.mode ?? 'default';
      return (choices.find(({ value }) => value.endsWith(`:${mode}`)) ?? choices[0])?.value;
    }
    const question = [title, body].filter(Boolean).join('\n\n');
    const options = choices.map(({ label, detail = '' }) => ({ label, description: detail }));
    const input = { questions: [{ question, header: 'Question', options, multiSelect: false }] };
    const reply = await this.#ask({ tool_name: 'AskUserQuestion', input, tool_use_id }, asked, signal);
    const answers = reply.behavior === 'allow' ? reply.updatedInput?.answers : undefined;
    const answer = isRecord(answers) ? answers[question] : undefined;
    return typeof answer === 'string' ? (choices.find(({ label }) => label === answer)?.value ?? answer) : undefined;
  }

  async #ask(fields: object, { agent }: Asked, signal: AbortSignal) {
    const request = { subtype: 'can_use_tool', ...fields, agent_id: agent === MAIN_AGENT ? undefined : agent };
    const reply = permissionSchema.parse(await this.#client.request(request, signal));
    if (reply.behavior === 'deny' && reply.interrupt) this.#agent.send({ type: 'stop' });
    const mode = reply.behavior === 'allow' && reply.updatedPermissions?.find(({ type }) => type === 'setMode')?.mode;
    // Accepting a plan sets the mode itself.
    if (mode && !('tool_name' in fields && fields.tool_name === 'ExitPlanMode')) await this.#setMode(mode);
    return reply;
  }
}
