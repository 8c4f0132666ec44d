// The fixed stages of the tool pipeline.
import type { AgentScope, Tree } from './scope.ts';
import type { Access, FileDiff, Tool } from './tool.ts';

export const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'auto', 'bypassPermissions'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

/** Claude Code's other names for modes. Under `dontAsk` it refuses where `default` asks, so neither runs more. */
export const ownModeName = (name: unknown): unknown => (name === 'manual' || name === 'dontAsk' ? 'default' : name);

export type Risk = 'safe' | 'caution' | 'unknown' | 'dangerous' | 'forbidden';

export interface PermissionRequest {
  tool: string;
  input: Record<string, unknown>;
  access: Access[];
}

export interface Verdict {
  decision: 'allow' | 'ask' | 'deny';
  risk: Risk;
  /** Why, in words for both the person and the model. */
  reason: string;
  /** The rule, grant or mode that decided. */
  source: string;
  /** The call changes nothing, so it needs no checkpoint and may run beside others. */
  readOnly: boolean;
  /** If it runs, its commands run in the sandbox. */
  confined: boolean;
  /** An ask rule or a protection demands a person, so a hook's approval does not count. */
  needsPerson?: boolean;
  /** The narrow rules that would allow it from now on. Without a label, a person is not offered to remember them. */
  offer?: { label?: string; rules: string[] };
  /** The absolute paths that its commands name or run in. */
  named?: string[];
  /** The paths outside the sandbox's view that it names for reading. If it runs confined, it is shown them. */
  shown?: string[];
}

/** What deny and ask rules say of paths. A script cannot ask, so in the sandbox both forbid. */
export interface DeniedPaths {
  /** The same for the same rules. */
  key: string;
  unreadable(path: string): boolean;
  unwritable(path: string): boolean;
  /** The unreadable paths that the rules spell out, which can be found without a search. */
  named: string[];
  /** What is unreadable below a folder, as patterns of a gitattributes file there. */
  patternsIn(folder: string): string[];
  /** Whether a file with a secret's name holds none, as a committed test fixture does. Ask anew for each command. */
  fixture(path: string): boolean;
}

/** What allow rules add to the sandbox's view. */
export interface ReadGrants extends Pick<DeniedPaths, 'key'> {
  paths: string[];
  /** Whether this hidden file is a test fixture, or a rule names it. */
  reveals(path: string): boolean;
  /** Whether a deny or ask rule covers something that lies in a granted folder. */
  withholds(path: string): boolean;
}

/** Where, and in which mode, a call is judged. */
export type Standpoint = Pick<AgentScope, 'tree' | 'cwd' | 'mode'> & Partial<Pick<AgentScope, 'definition' | 'parent'>>;

export interface Permissions {
  judge(request: PermissionRequest, scope: Standpoint): Promise<Verdict>;
  /** `request` lasts until `endRequest`. */
  grant(rules: string[], lasting: 'request' | 'session' | 'always' | 'everywhere'): void;
  endRequest(): void;
  /** Whether a file's content may reach the model unasked. Searches use it to filter their hits. */
  mayRead(path: string, scope: Standpoint, approvedFolder?: string): boolean;
  /** Whether a rule covers the call as a deny rule would: by any part of it, or for all that can be told. */
  matches(rule: string, request: PermissionRequest, scope: AgentScope): Promise<boolean>;
  /** Lets a folder outside the project, such as a skill's, be read unasked. Its secret files still ask. */
  addReadable(folder: string): void;
  /** What the sandbox must withhold from an agent that works in `tree`. */
  deniedPaths(tree: Tree, agent?: AgentScope): DeniedPaths;
  readGrants(tree: Tree, agent?: AgentScope): ReadGrants;
  /** Has this file's values masked from now on. */
  noteSecretFile(path: string): void;
  /** Whether a deny rule covers the whole tool, which is then not offered. */
  hides(tool: Pick<Tool, 'name' | 'edits'>): boolean;
}

export type LineCounts = Pick<FileDiff, 'path' | 'added' | 'removed'>;

/** What undo could not bring back. */
export interface Uncovered {
  path: string;
  why: string;
}

/** Tells which folders have had no event since a look. */
export interface FolderEvents {
  /** Takes in the events of all that has happened so far. */
  settle(): Promise<void>;
  /** Counts the events. Read it before the look that it stands for. */
  readonly clock: number;
  watches(folder: string): boolean;
  /** The folders that have had an event since, or have lost their watch. */
  stirredSince(clock: number): string[];
}

export interface CheckpointStep extends Pick<Verdict, 'named'> {
  callId: string;
  access: Access[];
  confined?: boolean;
  /** The person typed it, so its changes are theirs. */
  byUser?: boolean;
  /** It is an external agent's whole turn, which is long enough for the person to make files too. */
  wholeTurn?: boolean;
}

export interface Checkpoint {
  /** Tells it of a call that has run under it, so that what the call named counts as the agent's. */
  include?(step: CheckpointStep): Promise<void>;
  /** Resolves to the absolute paths that changed. Nobody but the next `begin` has to wait for it. */
  end(): Promise<string[]>;
  /** After `end`: the files that changed, with their lines. */
  counts?(): Promise<LineCounts[]>;
}

export interface Checkpoints {
  /** Waits for its turn in the scope's tree, then records what the call could change. */
  begin(step: CheckpointStep, scope: AgentScope, signal: AbortSignal): Promise<Checkpoint>;
  /** What undo will not cover of a call, as a sentence for its approval. Empty if there is nothing to say. */
  caveat(access: Access[], verdict: Verdict, context: { scope: AgentScope; signal: AbortSignal }): Promise<string>;
}

export interface Secrets {
  /** Masks this value from now on, such as a key that a command printed. A word is masked only where it is assigned. */
  remember(name: string, value: string, only?: 'assigned'): void;
  /** With `learn`, what it finds is known from now on. That is for what files and programs say, not for the model's words. */
  mask(text: string, learn?: 'learn'): string;
  /** The names of the secrets that `mask` would hide in a text, such as `DB_PASSWORD`. Never their values. */
  foundIn(text: string): string[];
  /** The same for text that is about to leave the machine: only known values, but also in a URL's encodings or in hex. */
  knownIn(text: string): string[];
  /** For the model's own words, where what only looks like a secret is an example that it made up and still needs. */
  maskKnown(text: string): string;
  /** Masks text that arrives in pieces, holding back what could be the start of a secret. */
  stream(only?: 'known'): { push(chunk: string): string; flush(): string };
  /** Puts back the values that were masked in `original`. Throws a `ToolError` on any other placeholder. */
  unmask(text: string, original: string): string;
}

export interface AuditRecord {
  sessionId: string;
  agent: string;
  callId: string;
  tool: string;
  title: string;
  decision: 'allowed' | 'denied' | 'invalid';
  /** The rule, mode, hook or person behind the decision. */
  by: string;
  confined: boolean;
  isError: boolean;
  files: string[];
}

export interface AuditLog {
  record(record: AuditRecord): void;
}
