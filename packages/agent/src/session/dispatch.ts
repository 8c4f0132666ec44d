import {
  type AgentCommand,
  type LoggedMessage,
  messageOf,
  type RunResult,
  type SlashResult,
  type Status,
  shownOutput,
  textOf,
  UserError,
  type UserInput,
} from '@tongs/foundation';
import type { Host } from '../host/host.ts';
import type { RequestQueue, Work } from './queue.ts';
import { listSlashCommands, parseSlashCommand, urgencyOf } from './slash.ts';

const done = (text: string): RunResult => ({ outcome: 'done', text, turns: 0 });

/** Carries out a front end's command. `lifetime` ends when the agent closes. */
export async function dispatch(
  command: Exclude<AgentCommand, { type: 'answer' }>,
  { host, queue, status, lifetime }: { host: Host; queue: RequestQueue; status: Status; lifetime: AbortSignal },
): Promise<void> {
  const { main, extensions } = host;
  switch (command.type) {
    case 'prompt':
      return deliver(command, host, queue, lifetime);
    case 'inject':
      return main.note(command.text);
    case 'shell':
      return void queue.add(`!${command.command}`, shellWork(command, host));
    case 'shell_input':
      for (const call of host.pipeline.running) call.input?.(command.text);
      return;
    case 'get_changes':
    case 'revert':
    case 'unrevert':
      // Not awaited: a revert waits for the command that is running, and a stop must get past it.
      for (const extension of extensions) void extension.review?.(command);
      return;
    case 'stop':
      return void queue.stop();
    case 'pause':
      return queue.steering.pause();
    case 'resume':
      return queue.steering.resume();
    case 'cancel_tool':
      for (const call of host.pipeline.running) if (call.real.id === command.callId) call.cancel();
      return;
    case 'background':
      for (const call of host.pipeline.running) if (call.passed.isOpen) call.background.abort();
      return;
    case 'unqueue':
      return queue.unqueue();
    case 'set_mode':
      return main.setMode(command.mode);
    case 'set_model':
      return main.setModel(await host.gateway.resolve(command.model));
    case 'rewind_files': {
      if (queue.busy) throw new UserError('The agent is at work. Wait for it, or stop it first.');
      const { rewindFiles } = await import('../features/undo/rewind-files.ts');
      return rewindFiles(command, await host.checkpoints.recorder(), { scope: main, signal: lifetime });
    }
    case 'get_agents': {
      const agents = host.prompter.library.agents.map(({ id, description, model }) => ({
        name: id,
        description,
        model,
      }));
      return main.emit({ type: 'agents', agents });
    }
    case 'warm':
      return host.gateway.warm(main.model);
    case 'get_status':
      return main.emit({ type: 'status', status: { ...status } });
    case 'get_history':
      return main.emit({ type: 'history', messages: newest(main.conversation.history('newest'), command.last) });
    case 'get_masked':
      return main.emit({ type: 'masked', text: host.secrets.mask(command.text) });
    case 'get_slash_commands': {
      const commands = (await listSlashCommands(extensions)).map(({ name, description, argumentHint }) => ({
        name,
        description,
        argumentHint,
      }));
      return main.emit({ type: 'slash_commands', commands });
    }
    case 'get_completions': {
      // Not awaited: a first walk of a large tree must not hold up the commands behind it.
      const lists = Promise.all(
        extensions.map((extension) => extension.completions?.(command.query).catch(() => []) ?? []),
      );
      return void lists.then((choices) =>
        main.emit({ type: 'completions', query: command.query, choices: choices.flat() }),
      );
    }
  }
}

async function deliver(
  { delivery = 'steer', ...input }: Extract<AgentCommand, { type: 'prompt' }>,
  host: Host,
  queue: RequestQueue,
  lifetime: AbortSignal,
): Promise<void> {
  if (queue.busy && delivery === 'redirect') await queue.stop();
  if (queue.busy && delivery === 'steer') {
    const urgency = await urgencyOf(input.text, host.extensions);
    if (urgency === 'now') {
      const report = (error: unknown): void =>
        host.main.emit({ type: 'notice', level: 'error', text: messageOf(error) });
      return void promptWork(input, host)(lifetime).catch(report);
    }
    if (urgency === 'steer' && queue.busy) return queue.steering.push(input);
  }
  void queue.add(input.text, promptWork(input, host));
}

/** A message for the model, or a slash command. */
export function promptWork(input: UserInput, host: Host): Work {
  return async (signal) => {
    const { main } = host;
    const slash = input.verbatim ? undefined : await parseSlashCommand(input.text, host.extensions, signal);
    const work = async (): Promise<RunResult> => {
      const result: SlashResult = slash
        ? await slash.command.run(slash.args, { scope: main, signal, images: input.images })
        : { prompt: [] };
      if (!result) return done('');
      if ('result' in result) return result.result;
      if ('prompt' in result) return host.runner.run(main, { ...input, attachments: result.prompt }, signal);
      main.emit({ type: 'output', text: result.output });
      return done(result.output);
    };
    return slash?.command.immediate ? work() : host.asRequest(work);
  };
}

function shellWork({ command, interactive }: Extract<AgentCommand, { type: 'shell' }>, host: Host): Work {
  return async (signal) => {
    const { display, ...message } = await host.runTool(
      'bash',
      { command },
      { scope: host.main, signal, byUser: true, interactive },
    );
    const output = textOf(message);
    host.main.note(host.text('reminders/user-shell', { command, output }));
    host.runner.logNotes(host.main, { ...display, output: shownOutput(message, display) });
    return done(output);
  };
}

function newest(history: Iterable<LoggedMessage>, count = Number.POSITIVE_INFINITY): LoggedMessage[] {
  const messages: LoggedMessage[] = [];
  for (const logged of history) {
    if (messages.length >= count) break;
    messages.push(logged);
  }
  return messages.reverse();
}
