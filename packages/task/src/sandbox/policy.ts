import type { CommandSpec } from '@tongs/foundation';
import type { Launch } from '../executors/index.ts';

/** What one command may touch. All paths are real and exist. Of two that overlap, the deeper one decides. */
export interface Policy {
  writable: string[];
  /** Stays read-only although it lies in a writable folder. */
  protected: string[];
  /** Stays readable although it lies in a hidden or private folder. */
  readable: string[];
  hidden: string[];
  /** May be written where the writes can be thrown away afterwards. Elsewhere it is read-only. */
  disposable: string[];
}

/** One platform's way to enforce a policy. It has a temporary folder, which `close` removes. */
export interface Backend {
  /** False once it has broken down and must be opened again. */
  readonly usable: boolean;
  confine(launch: Launch, spec: CommandSpec, policy: Policy): Promise<Launch>;
  close(): Promise<void>;
}
