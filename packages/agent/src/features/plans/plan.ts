import type { StepStatus } from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';
import type { PlanLimits } from '@tongs/foundation/plan-limits';
import * as z from 'zod';

const MAX_STEPS = 100;
export const EXECUTORS = ['data', 'insight', 'content', 'ops'] as const;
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
  layer: z.string(),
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
export const listOf = (todo: z.ZodType<Todo>): z.ZodType<Todo[]> =>
  z
    .array(
      z.preprocess(
        (given) =>
          isRecord(given) ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
        todo,
      ),
    )
    .min(1)
    .max(MAX_STEPS);

export type Todo = z.infer<typeof todoSchema>;

/** A checked todo with its resources. */
export interface Step extends Omit<Todo, 'id' | 'depends_on'> {
  id: string;
  dependsOn: string[];
  executor: (typeof EXECUTORS)[number];
  /** What is dangerous or protected about the check. */
  warning?: string;
  /** Absent when a tool runs without one. */
  model?: string;
  seconds: number;
  /** Null when the model's price is unknown. */
  costUsd: number | null;
}

export interface Intent {
  domain: string;
  category: string;
  subcategory?: string;
  confidence: number;
  language: string;
  entities: { type: string; value: string; found: boolean }[];
  /** The question with the user's answer, or the assumption made instead. */
  clarification?: string;
}

export interface Plan {
  id: string;
  createdAt: string;
  status: 'proposed' | 'rejected' | 'approved' | 'paused' | 'done' | 'failed';
  request: string;
  intent: Intent;
  steps: Step[];
  limits: PlanLimits & { max_parallel: number };
  /** The conversation and the request in it that the changes count under. */
  sessionId: string;
  requestId?: number;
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
  seconds?: number;
}

export type StepStates = Map<string, StepState>;

export const stateOf = (states: StepStates, id: string): StepState => states.get(id) ?? { status: 'pending' };

/** The step whose output a param written `{"$from": ID}` stands for. */
export function sourceOf(param: unknown): string | undefined {
  const source = (param as { $from?: unknown } | null)?.$from;
  return typeof source === 'string' ? source : undefined;
}

export const asTodo = (step: Step): Todo => todoSchema.parse({ ...step, depends_on: step.dependsOn });
