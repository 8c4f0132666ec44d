import type { Risk } from './guards.ts';
import type { Preview } from './tool.ts';

export interface PermissionQuestion {
  kind: 'permission';
  callId: string;
  tool: string;
  title: string;
  preview?: Preview;
  risk: Risk;
  reason: string;
  /** What "this session" and "always" would allow, in words. Absent when nothing may be remembered. */
  offer?: string;
  /** The same, as rules. */
  rules?: string[];
  /** The offer may also be taken for every project. */
  everywhere?: boolean;
}

export interface Choice {
  value: string;
  label: string;
  detail?: string;
}

export interface ChoiceQuestion {
  kind: 'choice';
  title: string;
  /** Markdown. */
  body?: string;
  choices: Choice[];
  /** The value that starts selected. */
  initial?: string;
  /** Typing narrows the list. */
  filterable?: boolean;
  /** The person may answer in their own words. */
  freeText?: boolean;
}

export interface TextQuestion {
  kind: 'text';
  title: string;
  initial?: string;
  secret?: boolean;
}

/** Opens the person's editor. */
export interface EditQuestion {
  kind: 'edit';
  title: string;
  text: string;
  extension: string;
}

export type Question = PermissionQuestion | ChoiceQuestion | TextQuestion | EditQuestion;

export type PermissionAnswer =
  /** `without` holds the values of a commit's files that were unticked. With `input`, the call runs on that instead. */
  | {
      decision: 'once' | 'session' | 'always';
      amended?: string;
      without?: string[];
      input?: Record<string, unknown>;
      everywhere?: boolean;
    }
  | { decision: 'deny'; note?: string };

export type AnswerTo<Asked extends Question> = Asked extends PermissionQuestion ? PermissionAnswer : string;

/** Resolves to `undefined` when the question is dismissed or aborted, and at once when nobody can answer. */
export type Ask = <Asked extends Question>(
  question: Asked,
  signal: AbortSignal,
) => Promise<AnswerTo<Asked> | undefined>;

/** A way to ask before there is an agent. */
export interface Asking {
  ask: Ask;
  signal: AbortSignal;
}
