import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import type * as Sdk from '@openai/codex-sdk';
import {
  type Access,
  type Confinement,
  type ContentPart,
  type Delegation,
  type ExternalAgent,
  type ExternalSession,
  messageOf,
  NO_TOKENS,
  type ToolCall,
  type ToolResult,
  UserError,
} from '@tongs/foundation';
import { ProcessFamily } from '@tongs/foundation/processes';
import { randomHex } from '@tongs/foundation/random';
import { quirksOf } from '../catalogue/quirks.ts';
import { countUsage } from './codex-usage.ts';
import type { VendorAccess } from './model.ts';
import { promptWithInstructions } from './opening.ts';

const KEY_VARIABLE = 'CODEX_API_KEY';

export interface CodexSetting extends VendorAccess {
  confinement: Confinement;
}

interface Seen {
  session?: ExternalSession;
  total?: Sdk.Usage;
}

/** Codex, through its SDK. That has no way to ask for permission, so Codex's own sandbox sets its bounds. */
export function codexAgent(sdk: typeof Sdk, setting: CodexSetting): ExternalAgent {
  return async (job, signal) => {
    // The SDK starts the process, and the mark makes it ours to end.
    const family = new ProcessFamily();
    const scratch = mkdtempSync(join(setting.env.TMPDIR ?? tmpdir(), 'tongs-codex-'));
    const seen: Seen = {};
    const count = (): void => {
      seen.session &&= countUsage(job, seen.session, seen.total, setting.env);
    };
    const stop = (): void => void family.end();
    signal.addEventListener('abort', stop);
    try {
      const codex = new sdk.Codex({
        env: { ...(setting.env as Record<string, string>), ...family.mark },
        apiKey: setting.env[KEY_VARIABLE] ?? setting.key,
        ...configuration(job, setting, { ...family.mark, TMPDIR: scratch }),
      });
      const options: Sdk.ThreadOptions = {
        model: job.model,
        modelReasoningEffort: job.effort,
        workingDirectory: job.cwd,
        skipGitRepoCheck: true,
        approvalPolicy: 'never',
        webSearchMode: setting.confinement.network ? undefined : 'disabled',
      };
      const thread = job.session ? codex.resumeThread(job.session.id, options) : codex.startThread(options);
      const { events } = await thread.runStreamed(inputOf(promptWithInstructions(job, !!job.session), scratch));
      await follow(events, job, seen, count, signal);
    } catch (error) {
      throw new UserError(`Codex failed: ${messageOf(error)}`);
    } finally {
      signal.removeEventListener('abort', stop);
      await family.end();
      rmSync(scratch, { recursive: true, force: true });
      count();
    }
  };
}

function configuration(
  job: Delegation,
  { baseUrl, key, confinement }: CodexSetting,
  commandEnv: { TMPDIR: string },
): Sdk.CodexOptions {
  const { writable, readOnly, hidden, network } = confinement;
  const rights = (paths: string[], right: string) => paths.map((path) => [path, right]);
  const filesystem = Object.fromEntries([
    ...rights([':root', ...readOnly], 'read'),
    ...rights([...writable, commandEnv.TMPDIR], 'write'),
    ...rights(hidden, 'deny'),
  ]);
  const table = Object.entries(filesystem).map(([path, right]) => `${JSON.stringify(path)}="${right}"`);
  // A name that no file of settings can know, and so add rights to.
  const profile = `tongs-${randomHex(8)}`;
  return {
    config: {
      default_permissions: profile,
      shell_environment_policy: { exclude: [KEY_VARIABLE], set: commandEnv },
      // A snapshot of the shell would write the key to a file, and hand it back to commands.
      features: { shell_snapshot: false },
      ...(baseUrl && {
        model_provider: 'tongs',
        model_providers: { tongs: { name: 'tongs', base_url: baseUrl, ...(key && { env_key: KEY_VARIABLE }) } },
      }),
    },
    // `config` would split a path at its dots.
    configOverrides: [
      `permissions.${profile}={filesystem={${table.join(',')}},network={enabled=${network}}}`,
      // A project's `.codex` folder can start programs, and tongs's question about trust does not cover it.
      `projects={${JSON.stringify(job.cwd)}={trust_level="untrusted"}}`,
    ],
  };
}

function inputOf(parts: ContentPart[], scratch: string): Sdk.UserInput[] {
  return parts.map((part, index) => {
    if (part.type === 'text') return part;
    const path = join(scratch, `${index}.${part.mediaType.replace('image/', '')}`);
    writeFileSync(path, part.data, 'base64');
    return { type: 'local_image', path };
  });
}

async function follow(
  events: AsyncIterable<Sdk.ThreadEvent>,
  job: Delegation,
  seen: Seen,
  count: () => void,
  signal: AbortSignal,
): Promise<void> {
  // Codex numbers its items afresh in each run.
  const run = randomHex(8);
  for await (const event of events) {
    signal.throwIfAborted();
    if (event.type === 'thread.started') {
      seen.session = { ...job.session, id: event.thread_id };
      job.keepSession(seen.session);
    } else if (event.type === 'turn.completed') {
      seen.total = event.usage;
      // Its process lingers for seconds after the turn is on disk.
      return;
    } else if (event.type === 'turn.failed') throw new Error(event.error.message);
    else if (event.type === 'error') job.warn(`Codex: ${event.message}`);
    else if ('item' in event) {
      const complete = event.type === 'item.completed';
      // Budgets are checked at a call's end.
      if (complete && 'status' in event.item) count();
      report(event.item, `${run}_${event.item.id}`, complete, job);
    }
  }
}

function report(item: Sdk.ThreadItem, id: string, complete: boolean, job: Delegation): void {
  const call = (name: string, input: ToolCall['input'], title: string, result: ToolResult, access: Access[] = []) => {
    job.startCall({ call: { type: 'tool_call', id, name, input }, title, access });
    if (complete) job.endCall(id, { ...result, isError: 'status' in item && item.status !== 'completed' });
  };
  switch (item.type) {
    case 'agent_message':
    case 'reasoning':
      if (!complete) break;
      job.endMessage();
      job.say(item.type === 'reasoning' ? 'reasoning' : 'text', item.text);
      break;
    case 'error':
      job.warn(`Codex: ${item.message}`);
      break;
    case 'command_execution': {
      const { command, aggregated_output: text } = item;
      call('bash', { command }, command, { text }, [{ kind: 'command', command, cwd: job.cwd }]);
      break;
    }
    case 'file_change': {
      const paths = item.changes.map(({ path }) => resolve(job.cwd, path));
      const title = `Edit ${paths.map((path) => relative(job.cwd, path)).join(', ')}`;
      const text = item.changes.map(({ kind, path }) => `${kind} ${path}`).join('\n');
      call(
        'apply_patch',
        { changes: item.changes },
        title,
        { text },
        paths.map((path) => ({ kind: 'write', path })),
      );
      break;
    }
    case 'mcp_tool_call': {
      const text = item.error?.message ?? JSON.stringify(item.result?.content ?? []);
      call(`mcp__${item.server}__${item.tool}`, { ...(item.arguments as object) }, `${item.server} ${item.tool}`, {
        text,
      });
      break;
    }
    case 'web_search':
      call('web_search', { query: item.query }, `Search ${item.query}`, { text: '' });
      if (complete) job.spend({ ...NO_TOKENS, costUsd: quirksOf('responses', 'openai/').searchFee });
      break;
    case 'todo_list': {
      const todos = item.items.map(
        ({ text, completed }) => ({ text, status: completed ? 'done' : 'pending' }) as const,
      );
      if (complete) call('todo', { todos }, 'Todos', { text: '', details: { kind: 'todos', todos } });
      break;
    }
  }
}
