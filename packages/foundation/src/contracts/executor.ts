import type { AgentScope, Tree } from './scope.ts';

export type ExecutorKind = 'local' | 'pty' | 'sandbox' | 'container';

export interface CommandSpec {
  /** A line for the shell. */
  command: string;
  cwd: string;
  /** The tree that a confined command may write. */
  tree: Tree;
  /** The agent that runs it, which can ask its person and tell the screen. */
  scope?: AgentScope;
  /** A confined command may not write even there. */
  readOnly?: boolean;
  /** What a confined command may read besides the sandbox's usual view. */
  shown?: string[];
  /** The tool call that started it. */
  callId?: string;
  /** Keeps standard input open for `write`. Otherwise the command reads end-of-input at once. */
  takesInput?: boolean;
  /** Gives the command a terminal, and so input too. */
  terminal?: boolean;
  /** It runs as if typed into the person's own shell, with their aliases. They see its lines, not a screen. */
  ownShell?: boolean;
  /** Standard output and standard error. The chunk's memory is reused once the call returns. */
  onOutput(chunk: Buffer): void;
  /** The folder that the shell was left in, if the command changed it. */
  onCwd?(cwd: string): void;
  /** Something that the model must know about how the command ran. */
  onNotice?(text: string): void;
}

export interface RunningCommand {
  /** The shell's exit code, or null if a signal ended it, once its output has arrived. Its children may live on. */
  exited: Promise<number | null>;
  /** Resolves when nothing that the command started is left. */
  ended: Promise<void>;
  /** Whether children outlived the shell. It is known once `exited` has resolved. */
  lingers(): boolean;
  write(text: string): void;
  /** What its terminal shows, if it has one. */
  screen?(): Promise<string>;
  /** Says which of the executor's limits this part of its output ran into. It may ask the person to lift one. */
  explain?(output: string, signal: AbortSignal): Promise<string[]>;
  /** Ends the command and all that it started. */
  stop(): Promise<void>;
}

export interface Executor {
  kind: ExecutorKind;
  start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand>;
  close(): Promise<void>;
}

export interface TaskRequest extends Omit<CommandSpec, 'tree' | 'onOutput' | 'onNotice'> {
  scope: AgentScope;
  confined: boolean;
  outsideSandbox: boolean;
  /** Live output, until the task goes to the background. */
  onOutput?(text: string): void;
}

export interface TaskWait {
  timeoutMs: number;
  /** `exit` is the shell's, `end` that of all it started, and `quiet` a lull after new output. */
  until: 'exit' | 'end' | 'quiet' | { pattern: string };
}

/** A command with its log. It runs in the foreground until `detach` gives it an id. */
export interface Task {
  readonly id: string | undefined;
  readonly command: string;
  readonly cwd: string;
  readonly sandboxed: boolean;
  readonly takesInput: boolean;
  /** Whether any of its processes is left. */
  readonly running: boolean;
  /** Undefined while the shell runs, and null if a signal ended it. */
  readonly exitCode: number | null | undefined;
  /** Such as `running for 12 s` or `exited with code 1`. */
  readonly state: string;
  /** What was sent since the last line end. */
  readonly unfinishedInput: string;
  /** The output since the last read, cut in the middle to about `limit` characters; or its terminal's screen. */
  read(limit: number, signal: AbortSignal): Promise<string>;
  /** Resolves to whether the awaited thing happened. Every wait ends when the task does. */
  wait(wait: TaskWait, signal: AbortSignal): Promise<boolean>;
  write(text: string): void;
  stop(): Promise<void>;
}

export interface Tasks {
  start(request: TaskRequest, signal: AbortSignal): Promise<Task>;
  /** Makes it a background task, and returns its id. */
  detach(task: Task): string;
  /** The background tasks, running or recently ended. */
  list(): Task[];
  /** Throws a `ToolError` that names the known ids. */
  get(id: string): Task;
}
