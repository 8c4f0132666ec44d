import type { StepStatus } from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';
import type { PlanLimits } from '@tongs/foundation/plan-limits';
import * as z from 'zod';

export const MAX_STEPS = 100;
export const SIZES = ['small', 'medium', 'large'] as const;

const strings = z.array(z.string()).default([]);

/** A step as the planner submits it and the person edits it. */
export const todoSchema = z.object({
  id: z.coerce
    .string()
    .regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'use up to 40 letters, digits, - and _')
    .meta({ pattern: undefined })
    .optional(),
  title: z.string().trim().min(1),
  description: z.string().default(''),
  layer: z.string().optional(),
  agent: z.string().trim().optional(),
  priority: z.number().min(0).max(10).default(5),
  size: z.enum(SIZES).default('medium'),
  depends_on: z.array(z.coerce.string()).default([]),
  reads: strings,
  writes: strings,
  check: z.string().trim().optional(),
  tool: z.string().optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  needs_approval: z.boolean().default(false),
});

/** A field that is null counts as left out: models send one, and an emptied line of YAML is one. */
export const listOf = (todo: z.ZodType<Todo>, least = 1): z.ZodType<Todo[]> =>
  z
    .array(
      z.preprocess(
        (given) =>
          isRecord(given) ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
        todo,
      ),
    )
    .min(least)
    .max(MAX_STEPS);

export type Todo = z.infer<typeof todoSchema>;

/** A checked todo with its resources. */
export interface Step extends Omit<Todo, 'id' | 'depends_on'> {
  id: string;
  dependsOn: string[];
  /** The id of its agent: the one that it names, or its layer's. */
  executor: string;
  /** What is dangerous or protected about the check. */
  warning?: string;
  /** Absent when a tool runs without one. */
  model?: string;
  seconds: number;
  /** Null when the model's price is unknown. */
  costUsd: number | null;
  /** How many earlier steps those two figures rest on. */
  runs?: number;
}

/** What the person said while the plan ran. */
export interface PlanMessage {
  /** In the conversation's log. */
  entryId: number;
  text: string;
  /** The steps that are told of it. Absent until that is decided. */
  steps?: string[];
}

export interface Intent {
  domain: string;
  category: string;
  subcategory?: string;
  confidence: number;
  language?: string;
  entities: { type: string; value: string; found: boolean }[];
  /** The questions with the user's answers, or the assumption made instead. */
  clarification?: string;
}

export interface Plan {
  id: string;
  createdAt: string;
  status: 'proposed' | 'rejected' | 'approved' | 'paused' | 'done' | 'failed' | 'undone';
  request: string;
  intent: Intent;
  steps: Step[];
  limits: PlanLimits & { max_parallel: number };
  /** The conversation and the request in it that the changes count under. */
  sessionId: string;
  requestId?: number;
  messages?: PlanMessage[];
  spent: { seconds: number; costUsd: number | null };
}

export interface StepState {
  status: StepStatus;
  /** The step's report, or its tool's output. */
  output?: string;
  /** Why it failed or was skipped. */
  detail?: string;
  /** A person has approved this very step. */
  approved?: boolean;
  /** What it took, if it ran from start to end in one go. */
  seconds?: number;
  costUsd?: number;
  /** Its work is in the project, and only its check is left. */
  applied?: boolean;
  /** A part of an earlier attempt may be in the project. */
  partial?: boolean;
  /** It works in a worktree, which has this id from when it is ready until it is merged or kept. */
  apart?: boolean;
  worktreeId?: number;
  trail?: Trail;
}

/** Where undo has recorded a step's changes: between two marks of its ledger. */
export interface Trail {
  treeId: number;
  sessionId: string;
  since?: number;
  /** Absent while it works. */
  until?: number;
}

export type StepStates = Map<string, StepState>;

export const stateOf = (states: StepStates, id: string): StepState => states.get(id) ?? { status: 'pending' };

/** The step whose output a param written `{"$from": ID}` stands for. */
export function sourceOf(param: unknown): string | undefined {
  const source = (param as { $from?: unknown } | null)?.$from;
  return typeof source === 'string' ? source : undefined;
}

/** What the person's messages tell this step. */
export const notesFor = ({ messages = [] }: Plan, id: string): string[] =>
  messages.flatMap(({ text, steps }) => (steps?.includes(id) ? text : []));

export const asTodo = (step: Step): Todo => todoSchema.parse({ ...step, depends_on: step.dependsOn });
