import { type Agent, type AgentOptions, createAgent } from '@tongs/agent';
import { type RunResult, UsageError, UserError } from '@tongs/foundation';
import type { OutputFormat } from '../arguments/flags.ts';
import { print, printError, printJson } from '../terminal/print.ts';
import { readPrompt } from './input.ts';
import { noticeFor } from './notices.ts';

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

export async function runHeadless(prompt: string, options: AgentOptions, format: OutputFormat): Promise<void> {
  if (options.resume === 'pick') throw new UsageError('With -p, --resume needs an id. `tongs sessions` lists them.');
  await runUnattended(await readPrompt(prompt), options, format);
}

/** Runs one message or slash command, prints the result and sets the exit code. */
export async function runUnattended(text: string, options: AgentOptions, format: OutputFormat): Promise<void> {
  const transcript = format === 'text' ? undefined : new (await import('./transcript.ts')).Transcript();
  let printed = '';
  const agent = createAgent(options);
  agent.subscribe((event) => {
    const notice = noticeFor(event);
    if (notice) printError(notice);
    if (!transcript && event.type === 'output') {
      printed = event.text;
      print(printed);
    }
    const line = transcript?.take(event);
    if (line && format === 'stream-json') printJson(line());
  });
  closeOnSignals(agent);

  try {
    const result = await agent.run(text).catch((error): RunResult => {
      if (error instanceof UsageError || !(error instanceof UserError)) throw error;
      return { outcome: 'failed', text: error.message, turns: 0 };
    });
    if (transcript) printJson(transcript.result(result));
    else if (result.outcome === 'done' && result.text && result.text !== printed) print(result.text);
    if (result.outcome !== 'done') {
      const advice = result.outcome === 'failed' ? '' : ' Go on with `tongs -c`.';
      printError(`tongs: ${result.text}${advice}`);
      process.exitCode ||= 1;
    }
  } finally {
    await agent.close();
  }
}

export function closeOnSignals(agent: Agent): void {
  for (const [signal, code] of Object.entries(SIGNAL_EXITS)) {
    process.once(signal, () => {
      process.exitCode = code;
      void agent.close();
    });
  }
}
