// All that passes between an agent and a front end. Both unions are plain JSON.
import type { LoggedMessage } from './conversation.ts';
import type { PermissionMode } from './guards.ts';
import type { KeyBindings } from './keys.ts';
import type { AssistantMessage, ImagePart, ToolCall, ToolDisplay, ToolMessage, Usage } from './message.ts';
import type { Choice, PermissionAnswer, Question } from './question.ts';
import type { Changes, ReviewCommand } from './review.ts';
import type { Todo } from './tool.ts';

export const MAIN_AGENT = 'main';

export interface UserInput {
  text: string;
  images?: ImagePart[];
  /** The front end's name for it, which `rewind_files` takes. */
  id?: string;
  /** Somebody else wrote it, so it names no slash command and mentions nothing. */
  verbatim?: boolean;
}

export type Outcome = 'done' | 'stopped' | 'paused' | 'failed' | 'max_turns' | 'max_budget';

export interface RunResult {
  outcome: Outcome;
  /** The last reply or a slash command's output; for other outcomes than `done`, the cause. */
  text: string;
  turns: number;
  /** It is `done` and has an answer, but for this reason not what was asked for. */
  unmet?: string;
}

export interface Status {
  model: string;
  mode: PermissionMode;
  busy: boolean;
  paused: boolean;
  /** Messages that the model has not seen yet. */
  queued: string[];
  /** How many of the first of them arrive at the next tool boundary. The others wait for the task's end. */
  steering?: number;
  /** The slash command with which another process would go on with this request. Empty if the log is enough. */
  rerun?: string;
  /** Empty for the model's default. */
  effort?: string;
  branch?: string;
  contextTokens?: number;
  usableTokens?: number;
  /** Null when a price is unknown. */
  costUsd?: number | null;
  todos?: Todo[];
  mcpServers?: { name: string; status: 'pending' | 'connected' | 'needs-auth' | 'failed' }[];
  /** Background tasks that are running. */
  tasks?: number;
  theme?: string;
  keys?: KeyBindings;
}

/** A plan's step is `waiting` when it needs an approval of its own. */
export type StepStatus = 'pending' | 'waiting' | 'running' | 'checking' | 'done' | 'failed' | 'skipped';

export interface SlashCommandInfo {
  name: string;
  description: string;
  argumentHint?: string;
}

export type EventBody =
  | { type: 'conversation'; id: string; resumed: boolean; cwd: string; tools: string[] }
  /** The fields that changed. */
  | { type: 'status'; status: Partial<Status> }
  /** For a sub-agent, `label` says what it works on and `parentCallId` which call started it. */
  | { type: 'run_start'; label?: string; parentCallId?: string }
  | { type: 'run_end'; result: RunResult }
  /** A background task has ended. If the agent is idle, it starts a run by itself. */
  | { type: 'wake' }
  | { type: 'user_message'; text: string }
  /** `last` marks words that came with the end of their reply. */
  | { type: 'delta'; channel: 'text' | 'reasoning'; text: string; last?: true }
  /** The deltas since the last `reply` are void. */
  | { type: 'reply_restart' }
  | { type: 'reply'; message: AssistantMessage }
  /** One for every paid request: replies, summaries and sub-agents alike. */
  | { type: 'usage'; model: string; usage: Usage; durationMs: number }
  /** The answer that fits `jsonSchema`. Without a value, the model has used up its tries. */
  | { type: 'structured_output'; value?: unknown }
  | { type: 'retry'; attempt: number; delayMs: number; cause: string }
  /** Every call gets one start and one end, also when it is refused. */
  | { type: 'tool_start'; call: ToolCall; title: string }
  | { type: 'tool_output'; callId: string; text: string }
  /** `rules` would have allowed it. With `writes`, it would have written a file. */
  | {
      type: 'tool_denied';
      call: ToolCall;
      reason: string;
      unanswered: boolean;
      rules: string[];
      /** Why it needs a person, whatever the flags. */
      insisted?: string;
      writes?: boolean;
    }
  | { type: 'tool_end'; message: ToolMessage; display: ToolDisplay }
  | { type: 'question'; id: string; question: Question }
  | { type: 'question_closed'; id: string }
  | { type: 'notice'; level: 'info' | 'warning' | 'error'; text: string }
  /** An error that nothing expected, for logs. Its message also reaches the person or the model in the usual way. */
  | { type: 'fault'; stack: string }
  /** A slash command's Markdown. */
  | { type: 'output'; text: string }
  /** Live lines, replaced by the next event with their id and removed by one without text. */
  | { type: 'progress'; id: string; text?: string }
  /** This plan is up for approval, or about to run. */
  | { type: 'plan'; planId: string }
  | { type: 'plan_step'; planId: string; stepId: string; title: string; status: StepStatus; detail?: string }
  /** Text that goes back into the input box. */
  | { type: 'draft'; text: string }
  | { type: 'history'; messages: LoggedMessage[] }
  /** The text with its secrets masked, fit to be stored. */
  | { type: 'masked'; text: string }
  | ({ type: 'changes' } & Changes)
  | { type: 'slash_commands'; commands: SlashCommandInfo[] }
  | { type: 'agents'; agents: { name: string; description: string; model?: string }[] }
  | { type: 'files_rewound'; files: string[]; added: number; removed: number }
  /** The command with this `ack` has been carried out, or has failed. */
  | { type: 'ack'; id: string; error?: string }
  | { type: 'completions'; query: string; choices: Choice[] };

export type AgentEvent = EventBody & { agent: string };

export type AgentCommand = CommandBody & { ack?: string };

type CommandBody =
  /**
   * Text that starts with a known `/name` runs that command. While the agent is busy, `steer` (the default)
   * arrives at the next tool boundary, `follow_up` when the task is done, and `redirect` stops the task first.
   */
  | ({ type: 'prompt'; delivery?: 'steer' | 'follow_up' | 'redirect' } & UserInput)
  /** Context for the next request, without starting one. */
  | { type: 'inject'; text: string }
  /** The person's own command. The model sees it with its output in the next request. */
  | { type: 'shell'; command: string; interactive?: boolean }
  /** Keys for the `interactive` command that is running, which has a terminal and the person's own shell. */
  | { type: 'shell_input'; text: string }
  | ReviewCommand
  | { type: 'stop' | 'pause' | 'resume' }
  | { type: 'cancel_tool'; callId: string }
  /** Sends the running commands to the background. */
  | { type: 'background' }
  /** Takes back what is queued, as a `draft` event. */
  | { type: 'unqueue' }
  /** Without `answer`, dismisses the question. */
  | { type: 'answer'; id: string; answer?: PermissionAnswer | string }
  | { type: 'set_mode'; mode: PermissionMode }
  /** Without a name, the default. */
  | { type: 'set_model'; model?: string }
  /** Puts the files back as they were before that message. */
  | { type: 'rewind_files'; messageId: string; dryRun?: boolean }
  /** The person is typing, so a request is likely. */
  | { type: 'warm' }
  // Each `get_X` is answered by an `X` event.
  | { type: 'get_status' }
  | { type: 'get_history'; last?: number }
  | { type: 'get_masked'; text: string }
  | { type: 'get_slash_commands' }
  | { type: 'get_agents' }
  | { type: 'get_completions'; query: string };

/** By its form alone. Whether a slash command of that name exists, only the agent knows. */
export const looksLikeCommand = (text: string): boolean => /^(!\s*\S|\/[\w:.-]+(\s|$))/.test(text);
