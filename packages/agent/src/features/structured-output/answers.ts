// The answer is a tool call, which every provider can make, and tongs itself validates it.
import { portableSchema } from '@tongs/core/mcp';
import {
  type AgentHook,
  type AgentScope,
  defineTool,
  type Extension,
  type JsonSchema,
  type RenderText,
  type Stop,
  textOf,
} from '@tongs/foundation';
import * as z from 'zod';
import { validatorOf } from './validator.ts';

const TOOL = 'StructuredOutput';
const TRIES = 5;
const FENCED = /^```\w*\n(.*)\n```$/s;

const describesObject = ({ type, properties }: JsonSchema): boolean =>
  type === undefined ? properties !== undefined : type === 'object';

export function structuredAnswers(schema: JsonSchema, text: RenderText): Extension {
  const problemsOf = validatorOf(schema);
  // A tool's arguments are an object, so any other kind of answer travels inside one.
  const isWrapped = !describesObject(schema);
  const { $defs, definitions } = schema;
  const shown = isWrapped
    ? { type: 'object', properties: { value: schema }, required: ['value'], $defs, definitions }
    : schema;
  let accepted: { value: unknown } | undefined;
  let faults: string[] = [];

  const offer = (value: unknown): string | undefined => {
    const problems = problemsOf(value);
    accepted = problems ? undefined : { value };
    if (problems) faults.push(problems);
    return problems;
  };
  const giveUp = (scope: AgentScope): Stop => {
    scope.emit({ type: 'structured_output' });
    const reason = `The model gave no answer that fits --json-schema in ${TRIES} tries. The last fault: ${faults.at(-1)}`;
    return { action: 'stop', outcome: 'failed', reason };
  };

  const tool = defineTool({
    name: TOOL,
    description: text('tools/structured_output', { schema: JSON.stringify(schema), isWrapped }),
    input: z.record(z.string(), z.unknown()),
    inputSchema: portableSchema(shown) ?? { type: 'object', properties: {}, additionalProperties: true },
    prepare: (input) => ({
      title: 'Give the answer',
      access: [],
      async run() {
        const problems = offer(isWrapped && 'value' in input ? input.value : input);
        if (problems) return { text: text('reminders/structured-output', { tool: TOOL, problems }), isError: true };
        return { text: JSON.stringify(accepted?.value), final: 'answer' };
      },
    }),
  });

  const hook: AgentHook = {
    name: 'structured output',
    beforeTurn({ turn }, { scope }) {
      if (scope.parent) return undefined;
      // Work after an answer may outdate it.
      accepted = undefined;
      if (turn === 1) faults = [];
      return faults.length < TRIES ? undefined : giveUp(scope);
    },
    afterAgent({ reply }, { scope }) {
      if (scope.parent) return undefined;
      let problems: string | undefined;
      try {
        // Some models write the JSON as their reply.
        if (!accepted) problems = offer(JSON.parse(textOf(reply).trim().replace(FENCED, '$1')));
      } catch {
        faults.push(`${TOOL} was not called.`);
      }
      if (accepted) return void scope.emit({ type: 'structured_output', ...accepted });
      return { action: 'block', reason: text('reminders/structured-output', { tool: TOOL, problems }) };
    },
  };
  return { mainTools: [tool], hooks: [hook] };
}
