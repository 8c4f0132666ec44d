import type { CommandSpec, Tree } from '@tongs/foundation';
import type { Policy } from './policy.ts';

/** What the commands of one conversation share. */
export interface Enclosure {
  /** A scratch folder that no command sees, unless a part adds something in it. It goes with the enclosure. */
  folder: string;
  /** The environment of tongs's own children. */
  env: NodeJS.ProcessEnv;
  /** Put before a program, runs it in the commands' network namespace. Absent on macOS, which has no binds either. */
  enter?: string[];
  /** A process in that namespace. */
  pid?: number;
}

/** Shows `source` at `path`. */
export interface Bind {
  source: string;
  path: string;
  writable?: boolean;
}

/** What a part adds to one command. */
export interface Addition {
  /** Added to the lists of the command's policy. */
  policy?: Partial<Policy>;
  /** At the same path, a bind wins over the policy. macOS shows only those in the home folder. */
  binds?: Bind[];
  /** `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  /** On macOS, the ports of the machine's loopback that it may connect to. */
  ports?: number[];
  output?(chunk: Buffer): void;
  /** The shell has exited, or failed to start. The command's result and its checkpoint wait for this. */
  exited?(lingers: boolean): void | Promise<void>;
  /** Nothing of the command is left. If it `lingered`, its children went on after `exited`. */
  ended?(lingered: boolean): void | Promise<void>;
}

/** One concern of the sandbox, such as git or the network. It speaks to the model through `spec.onNotice`. */
export interface SandboxPart {
  /** Makes ahead of need what `prepare` would have to. */
  warmUp?(tree: Tree, policy: Policy): Promise<void>;
  /** Called for all parts before the first prepares, to start what takes time. */
  begin?(spec: CommandSpec): void;
  /** `policy` holds what the earlier parts added. Throwing a `ToolError` refuses the command. */
  prepare(spec: CommandSpec, policy: Policy, signal: AbortSignal): Addition | Promise<Addition>;
  /** The host's port that leads to a command's server at this one. */
  published?(port: number): Promise<number | undefined>;
  close?(): void | Promise<void>;
}

/** Called with each enclosure's first command. */
export type OpenPart = (enclosure: Enclosure) => SandboxPart;
