export type ExecutorKind = 'local' | 'pty' | 'sandbox' | 'container';

export interface CommandSpec {
  /** A line for the shell. */
  command: string;
  cwd: string;
  /** The tree that a confined command may write. */
  root: string;
  /** Keeps standard input open for `write`. Otherwise the command reads end-of-input at once. */
  takesInput?: boolean;
  /** Standard output and standard error, in order of arrival. */
  onOutput(chunk: Buffer): void;
}

export interface RunningCommand {
  /** The shell's exit code, or null if a signal ended it. Background children may live on. */
  exited: Promise<number | null>;
  write(text: string): void;
  /** Ends the command and all that it started. */
  stop(): Promise<void>;
}

export interface Executor {
  kind: ExecutorKind;
  start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand>;
  close(): Promise<void>;
}
