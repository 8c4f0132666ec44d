import { type Agent, type AgentOptions, createAgent } from '@tongs/agent';
import { type RunResult, UsageError, UserError } from '@tongs/foundation';
import type { Flags } from '../arguments/flags.ts';
import { print, printError, printJson } from '../terminal/print.ts';
import { readPrompt } from './input.ts';
import { noticeFor } from './notices.ts';
import { Shortfall } from './shortfall.ts';

const CAME_LATE = 'Input came on stdin after the wait for it, so the model has not seen it. Pass it as a file: < FILE';
const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

type Printing = Pick<Flags, 'outputFormat' | 'verbose' | 'includePartialMessages'>;

export async function runHeadless(prompt: string, options: AgentOptions, printing: Printing): Promise<void> {
  const { text, cameLate } = await readPrompt(prompt);
  await runUnattended(text, options, printing, cameLate);
}

/** Runs one message or slash command, prints the result and sets the exit code. */
export async function runUnattended(
  text: string,
  options: AgentOptions,
  printing: Printing,
  inputCameLate?: () => Promise<boolean>,
): Promise<void> {
  const format = printing.outputFormat;
  const transcript = format === 'text' ? undefined : new (await import('./transcript.ts')).Transcript(printing);
  let printed = '';
  let structured: unknown;
  const agent = createAgent(options);
  const shortfall = new Shortfall();
  agent.subscribe((event) => {
    shortfall.take(event);
    const notice = noticeFor(event);
    if (notice) printError(notice);
    if (event.type === 'structured_output') structured = event.value;
    if (!transcript && event.type === 'output') {
      printed = event.text;
      print(printed);
    }
    const lines = transcript?.take(event);
    if (lines && format === 'stream-json') for (const line of lines()) printJson(line);
  });
  closeOnSignals(agent);

  try {
    const ended = await agent.run(text).catch((error): RunResult => {
      if (error instanceof UsageError || !(error instanceof UserError)) throw error;
      return { outcome: 'failed', text: error.message, turns: 0 };
    });
    const isLate = ended.outcome === 'done' && (await inputCameLate?.());
    const result = shortfall.judge(isLate ? { ...ended, unmet: CAME_LATE } : ended);
    if (transcript) printJson(transcript.result(result));
    else if (result.outcome === 'done' && structured !== undefined) printJson(structured);
    else if (result.outcome === 'done' && result.text && result.text !== printed) print(result.text);
    if (result.outcome !== 'done' || result.unmet) {
      const advice =
        ['failed', 'done'].includes(result.outcome) || options.sessionPersistence === false
          ? ''
          : ' Go on with `tongs -c`.';
      printError(`tongs: ${result.unmet ?? result.text}${advice}`);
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
