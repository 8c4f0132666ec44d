import type { ProjectCheckpoints } from '@tongs/core/checkpoints';
import type { ToolRegistry } from '@tongs/core/registry';
import type {
  AgentDefinition,
  AgentScope,
  AuditLog,
  Conversation,
  Extension,
  FileHooks,
  HookPoints,
  Permissions,
  Plugin,
  RenderText,
  RunResult,
  Secrets,
  ToolDisplay,
  ToolMessage,
  Tree,
} from '@tongs/foundation';
import type { DiskView } from '@tongs/foundation/disk';
import type { Channel, EventBus } from '@tongs/foundation/events';
import type { Rulebook } from '@tongs/foundation/permissions';
import type { Workspace } from '@tongs/foundation/settings';
import type { LayoutPrompter } from '@tongs/prompt/prompter';
import type { ModelGateway, Spend } from '@tongs/provider/gateway';
import type { Sandbox } from '@tongs/task/sandbox';
import type { Budgets } from '../features/models/budget.ts';
import type { RunHooks } from '../loop/hooks.ts';
import type { AgentOptions } from '../options.ts';
import type { CallContext } from '../pipeline/call.ts';
import type { ToolPipeline } from '../pipeline/pipeline.ts';
import type { ThreadRunner } from '../thread/runner.ts';
import type { Thread } from '../thread/thread.ts';

/** What every service is built from. */
export interface Basics {
  workspace: Workspace;
  options: AgentOptions;
  text: RenderText;
  plugins: Plugin[];
  /** Empty while the services are built. The features fill it. */
  extensions: Extension[];
  /** Tells of every request that used tokens, failed and stopped ones too. */
  spending: Channel<Spend>;
  /** Tells of the command hooks that a skill brings along. */
  fileHooks: Channel<FileHooks>;
  /** Fires when the agent closes. */
  lifetime: AbortSignal;
}

export interface Guards {
  permissions: Permissions;
  rulebook: Rulebook;
  secrets: Secrets;
  /** Has the masker catch up with the project's secret files. */
  refreshSecrets(): void;
  audit: AuditLog;
  disk: DiskView;
  /** The environment for every child process: the user's, without the provider keys. */
  childEnv: NodeJS.ProcessEnv;
}

/** The parts that the loop and the pipeline cannot do without. */
export interface Services extends Basics, Guards {
  gateway: ModelGateway;
  budgets: Budgets;
  prompter: LayoutPrompter;
  checkpoints: ProjectCheckpoints;
}

export interface SubAgentSpec {
  parent: AgentScope;
  definition: AgentDefinition;
  /** Default: the parent's. */
  tree?: Tree;
  /** Default: the definition's, else the `smallModel` setting, else the parent's. */
  model?: string;
}

/** What a feature's wiring can use. The code behind it is handed only the parts that it needs. */
export interface Host extends Services {
  main: Thread;
  events: EventBus;
  tools: ToolRegistry;
  hooks: RunHooks;
  pipeline: ToolPipeline;
  runner: ThreadRunner;
  /** It loads when it is first needed. */
  sandbox: { load(): Promise<Sandbox>; loaded?: Sandbox };
  /** Masks secrets and whatever could pose as the user. */
  scrub(text: string, scope: AgentScope): string;
  /** Runs one tool through the whole pipeline and shows it, without logging it as the model's call. */
  runTool(
    name: string,
    input: Record<string, unknown>,
    context: CallContext,
  ): Promise<ToolMessage & { display: ToolDisplay }>;
  /** A sub-agent with a fresh conversation, for `runSubAgent`. */
  createThread(spec: SubAgentSpec): Promise<Thread>;
  /** Makes another conversation the main agent's. */
  open(conversation: Conversation, source: HookPoints['onOpen']['source']): Promise<void>;
  /** Marks the conversation as running for as long as `work` takes. */
  asRequest(work: () => Promise<RunResult>): Promise<RunResult>;
  close(): Promise<void>;
}

export type Feature = (host: Host) => Extension | Promise<Extension>;
