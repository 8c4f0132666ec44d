import { nestsTooDeep, TOO_DEEP } from '@tongs/foundation/files';
import type { ProgramResult } from '@tongs/foundation/processes';
import * as z from 'zod';

const MAX_TEXT_CHARACTERS = 10_000;
/** What a shell exits with when a program is not executable, or not there. */
const CANNOT_START = [126, 127];

const clipped = (text: string): string => text.trim().slice(0, MAX_TEXT_CHARACTERS);
const words = z.string().transform(clipped).nullish();
const input = z.record(z.string(), z.unknown()).nullish();

const outputSchema = z.object({
  continue: z.boolean().nullish(),
  stopReason: words,
  systemMessage: words,
  decision: z.enum(['approve', 'allow', 'block', 'deny']).nullish(),
  reason: words,
  hookSpecificOutput: z
    .object({
      permissionDecision: z.enum(['allow', 'ask', 'defer', 'deny']).nullish(),
      permissionDecisionReason: words,
      updatedInput: input,
      additionalContext: words,
      updatedToolOutput: z.unknown().optional(),
      decision: z
        .object({
          behavior: z.enum(['allow', 'deny']),
          message: words,
          interrupt: z.boolean().nullish(),
          updatedInput: input,
        })
        .nullish(),
    })
    .nullish(),
});

/** What one hook said, by exit code and output together. Each text names or comes from the hook. */
export interface Answer {
  stop?: string;
  block?: string;
  ask?: string;
  allow?: string;
  /** It gave no verdict: it could not start, overran, was killed or printed a verdict that cannot be read. */
  broken?: string;
  warning?: string;
  context?: string;
  /** Output that is not JSON. */
  plain?: string;
  updatedInput?: Record<string, unknown>;
  updatedOutput?: unknown;
}

/** `hook` names it in messages. */
export function readAnswer(hook: string, { code, stdout, stderr }: ProgramResult): Answer {
  const json = parseObject(stdout);
  const answer = json ? fromJson(hook, json) : { plain: code === 0 ? clipped(stdout) : undefined };
  const said = clipped(stderr);
  if (code === 2) return { ...answer, block: answer.block ?? (said || `${hook} blocked this without a reason.`) };
  if (code === null) return { ...answer, broken: `${hook} was killed.` };
  if (CANNOT_START.includes(code)) return { ...answer, broken: `${hook} could not start. ${said}` };
  return code === 0 ? answer : { ...answer, warning: `${hook} exited with ${code}. ${said}`.trim() };
}

/** For a hook that has no exit code. */
export const readOutput = (hook: string, stdout: string): Answer => readAnswer(hook, { code: 0, stdout, stderr: '' });

function parseObject(stdout: string): unknown {
  try {
    return stdout.trim().startsWith('{') ? JSON.parse(stdout.trim()) : undefined;
  } catch {
    return undefined;
  }
}

function fromJson(hook: string, json: unknown): Answer {
  if (nestsTooDeep(json)) return { broken: `${hook} printed JSON that is ${TOO_DEEP}.` };
  const { data, error } = outputSchema.safeParse(json);
  if (!data) return { broken: `${hook} printed JSON that cannot be used. ${z.prettifyError(error)}` };
  const specific = data.hookSpecificOutput;
  const request = specific?.decision;
  const decision = specific?.permissionDecision ?? request?.behavior ?? data.decision;
  const reason = specific?.permissionDecisionReason || request?.message || data.reason;
  const when = (applies: unknown, text: string): string | undefined => (applies ? text : undefined);
  return {
    stop: when(data.continue === false || request?.interrupt, data.stopReason || reason || `${hook} stopped the run.`),
    block: when(
      decision === 'deny' || decision === 'block' || data.decision === 'block',
      reason || `${hook} blocked this.`,
    ),
    ask: when(decision === 'ask' || decision === 'defer', `${hook} asks for approval. ${reason ?? ''}`.trim()),
    allow: when(decision === 'allow' || decision === 'approve', reason || `${hook} allowed it.`),
    warning: data.systemMessage ?? undefined,
    context: specific?.additionalContext ?? undefined,
    updatedInput: specific?.updatedInput ?? request?.updatedInput ?? undefined,
    updatedOutput: specific?.updatedToolOutput ?? undefined,
  };
}

/** Of several hooks, every reason counts and the last change wins. */
export function mergeAnswers(answers: Answer[]): Answer {
  const joined = (key: Exclude<keyof Answer, `updated${string}`>): string | undefined =>
    answers.flatMap((answer) => answer[key] || []).join('\n') || undefined;
  return {
    stop: joined('stop'),
    block: joined('block'),
    ask: joined('ask'),
    allow: joined('allow'),
    broken: joined('broken'),
    warning: joined('warning'),
    context: joined('context'),
    plain: joined('plain'),
    updatedInput: answers.findLast((answer) => answer.updatedInput)?.updatedInput,
    updatedOutput: answers.findLast((answer) => answer.updatedOutput !== undefined)?.updatedOutput,
  };
}
