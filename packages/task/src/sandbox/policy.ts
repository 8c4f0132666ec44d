import type { CommandSpec } from '@tongs/foundation';
import type { Launch } from '../executors/index.ts';
import type { Bind, Enclosure } from './part.ts';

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

export const joinPolicies = (...policies: (Partial<Policy> | undefined)[]): Policy => {
  const all = (kind: keyof Policy): string[] => policies.flatMap((policy) => policy?.[kind] ?? []);
  return {
    writable: all('writable'),
    protected: all('protected'),
    readable: all('readable'),
    hidden: all('hidden'),
    disposable: all('disposable'),
  };
};

/** One platform's way to enforce a policy. It has a temporary folder, which `close` removes. */
export interface Backend {
  readonly enclosure: Enclosure;
  /** False once it has broken down and must be opened again. */
  readonly usable: boolean;
  confine(launch: Launch, spec: CommandSpec, policy: Policy, binds?: Bind[]): Promise<Launch>;
  close(): Promise<void>;
}
