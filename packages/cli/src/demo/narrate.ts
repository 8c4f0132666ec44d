import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type AgentOptions, createAgent } from '@tongs/agent';
import { type AgentEvent, type Preview, textOf, UserError } from '@tongs/foundation';
import { closeOnSignals } from '../headless/index.ts';
import { print } from '../terminal/print.ts';
import { REQUEST } from './script.ts';

const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, '    ');

function previewText(preview: Preview): string {
  if (preview.kind === 'diff') return preview.files.flatMap(({ hunks }) => hunks.flatMap((h) => h.lines)).join('\n');
  return preview.kind === 'command' ? `$ ${preview.command}` : preview.text;
}

function narration(event: AgentEvent): string | undefined {
  switch (event.type) {
    case 'reply':
      return `\n${textOf(event.message).replaceAll('**', '')}\n`;
    case 'question': {
      if (event.question.kind !== 'permission') return undefined;
      const { title, preview } = event.question;
      const shown = preview ? `${indented(previewText(preview))}\n` : '';
      return `? Allow: ${title}\n${shown}  Yes, once. (There is no terminal, so the script answers.)`;
    }
    case 'tool_end':
      return `* ${event.display.title}\n${indented(textOf(event.message))}`;
    case 'output':
    case 'notice':
      return indented(event.text);
    default:
      return undefined;
  }
}

/** The demo as plain text, for a pipe or a log. */
export async function narrateDemo(options: AgentOptions & { cwd: string }): Promise<void> {
  const agent = createAgent({ ...options, attended: true });
  closeOnSignals(agent);
  agent.subscribe((event) => {
    const text = narration(event);
    if (text) print(text);
    if (event.type === 'question') agent.send({ type: 'answer', id: event.id, answer: { decision: 'once' } });
  });
  try {
    for (const request of [REQUEST, '/undo']) {
      print(`> ${request}`);
      const { outcome, text } = await agent.run(request);
      if (process.exitCode) return;
      if (outcome !== 'done') throw new UserError(`The demo stopped: ${text}`);
    }
    print(`\ncart.mjs is now:\n${indented(readFileSync(join(options.cwd, 'cart.mjs'), 'utf8'))}`);
  } finally {
    await agent.close();
  }
}
