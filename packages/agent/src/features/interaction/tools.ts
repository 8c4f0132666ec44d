import { defineTool, type PermissionMode, type RenderText, type Tool, ToolError } from '@tongs/foundation';
import * as z from 'zod';
import { MODE_CHOICES } from './modes.ts';

const words = z.string().trim().min(1);
const option = z.preprocess(
  (value) => (typeof value === 'string' ? { label: value } : value),
  z.object({ label: words, description: z.string().optional() }),
);

export function askUserTool(text: RenderText): Tool {
  return defineTool({
    name: 'ask_user',
    description: text('tools/ask_user'),
    input: z.object({ question: words, options: z.array(option).min(2).max(8) }),
    otherNames: { header: null, id: null, multiSelect: null },
    reshape: ({ questions, ...rest }) =>
      Array.isArray(questions) && questions.length === 1 ? { ...questions[0], ...rest } : { questions, ...rest },
    prepare: ({ question, options }, scope) => ({
      title: question,
      access: [],
      async run({ signal }) {
        if (!scope.attended) throw new ToolError('Nobody can answer. Choose the likeliest option, say so, and go on.');
        const choices = options.map(({ label, description }) => ({ value: label, label, detail: description }));
        const answer = await scope.ask({ kind: 'choice', title: question, choices, freeText: true }, signal);
        signal.throwIfAborted();
        return { text: answer ? `The user answered: ${answer}` : 'The user declined to answer. Do not ask again.' };
      },
    }),
  });
}

const ACCEPT = 'accept:';
const REJECT = 'reject:';
const EDIT = 'edit:';
const ACCEPTING = MODE_CHOICES.filter(({ value }) => value !== 'plan');

/** Choices have prefixed values, so that nothing the person writes as feedback reads as a yes. */
const PLAN_CHOICES = [
  ...ACCEPTING.map(({ value, detail }) => ({ value: ACCEPT + value, label: `Yes, in ${value} mode`, detail })),
  { value: REJECT, label: 'No, keep planning' },
  { value: EDIT, label: 'Edit it in your editor' },
];

export function presentPlanTool(text: RenderText, setMode: (mode: PermissionMode) => void): Tool {
  return defineTool({
    name: 'present_plan',
    description: text('tools/present_plan'),
    input: z.object({ plan: words }),
    prepare: ({ plan }, scope) => ({
      title: 'Present the plan',
      access: [],
      async run({ signal }) {
        if (!scope.attended) {
          throw new ToolError('Nobody can accept a plan here. Give the whole plan as your final answer.');
        }
        if (scope.mode !== 'plan') throw new ToolError('This is not plan mode, so a plan needs no acceptance. Go on.');
        let current = plan;
        let answer: string | undefined;
        do {
          // As output, the plan stays in the transcript after the question has closed.
          scope.emit({ type: 'output', text: current });
          const title = 'Carry out this plan?';
          answer = await scope.ask({ kind: 'choice', title, choices: PLAN_CHOICES, freeText: true }, signal);
          if (answer !== EDIT) break;
          const edited = await scope.ask({ kind: 'edit', title: 'The plan', text: current, extension: 'md' }, signal);
          current = edited?.replaceAll('\r\n', '\n').trim() || current;
        } while (!signal.aborted);
        signal.throwIfAborted();
        const edits =
          current === plan ? '' : `\n\nThey edited the plan, and their version replaces yours:\n\n${current}`;
        const mode = ACCEPTING.find(({ value }) => ACCEPT + value === answer)?.value;
        if (mode) {
          setMode(mode);
          return { text: `The user accepted the plan, and the mode is now ${mode}. Carry it out.${edits}` };
        }
        const advice = answer && answer !== REJECT ? `They said: ${answer}` : 'Stop, and wait for what they say.';
        return { text: `The user did not accept the plan, and plan mode stays on. ${advice}${edits}` };
      },
    }),
  });
}
