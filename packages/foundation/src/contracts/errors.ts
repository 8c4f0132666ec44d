/** A fault that the user can cure. Its message names the cause and the cure, and is shown without a stack. */
export class UserError extends Error {}

/** A wrong command line. It exits with 2. */
export class UsageError extends UserError {}

/** At the first run, the person chose the demo over setting up a model. */
export class DemoChosen extends UserError {}

/** The conversation that was asked for works in a worktree, and goes on only there. */
export class InOtherWorktree extends UsageError {
  readonly conversationId: string;
  readonly treeId: number;

  constructor({ id, treeId, root }: { id: string; treeId: number; root: string }) {
    super(`That conversation works in the worktree ${root}. Go on there, or with \`tongs -r ${id}\`.`);
    this.conversationId = id;
    this.treeId = treeId;
  }
}

/** A failed tool call. Its message goes to the model and says how to retry. */
export class ToolError extends Error {
  /** For the screen, where the message would mean little to a person. */
  readonly shown?: string;

  constructor(message: string, shown?: string) {
    super(message);
    this.shown = shown;
  }
}

export type ModelErrorKind =
  | 'auth'
  | 'unreachable'
  | 'overflow'
  | 'quota'
  | 'rate_limit'
  | 'transient'
  | 'bad_signature'
  | 'bad_image'
  | 'bad_request';

export class ModelError extends UserError {
  readonly kind: ModelErrorKind;
  readonly retryAfterMs?: number;

  constructor(kind: ModelErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const stackOf = (error: unknown): string => (error instanceof Error && error.stack) || String(error);

/** A system error's code, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;

/** The error and what caused it, outermost first. */
export function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

/** A schema's complaints, each after the place that it is about. `whole` names the value itself. */
export const problemsOf = (
  { issues }: { issues: { path: PropertyKey[]; message: string }[] },
  whole = 'the top level',
): string[] => issues.map(({ path, message }) => `${path.join('.') || whole}: ${message}`);
