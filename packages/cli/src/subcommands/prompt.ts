import { previewRequest } from '@tongs/agent';
import { type Message, type ModelRequest, UsageError } from '@tongs/foundation';
import { estimateTokens, messageTokens } from '@tongs/foundation/tokenizer';
import type { Command } from 'commander';
import { readPrompt } from '../headless/input.ts';
import { print, printJson } from '../terminal/print.ts';
import { withExamples } from './listing.ts';
import { inWorkspace } from './workspace.ts';

const SAMPLE = '(your message)';

interface Part {
  kind: 'system' | 'tool' | 'message';
  name: string;
  tokens: number;
  text: string;
}

export function define(command: Command): void {
  withExamples(command, ['tongs prompt', 'tongs prompt --agent reviewer "check @src/app.ts"', 'tongs prompt -c --json'])
    .argument('[text...]', 'the message')
    .option('--json', 'print the parts as one JSON array')
    .action((words: string[]) =>
      inWorkspace(command, async (workspace, options) => {
        if (options.resume === 'pick') throw new UsageError('--resume needs an id here. `tongs sessions` lists them.');
        const request = await previewRequest((await readPrompt(words.join(' ') || SAMPLE)).text, workspace, options);
        const parts = partsOf(request);
        if (command.optsWithGlobals().json) return printJson(parts, 2);
        for (const { kind, name, tokens, text } of parts) print(`── ${kind} ${name} · ${tokens} tokens ──\n${text}\n`);
        print(`${totals(parts)} (estimated for ${request.model.name})`);
      }),
    );
}

function partsOf({ model: { family }, system, tools, messages }: ModelRequest): Part[] {
  const part = (kind: Part['kind'], name: string, text: string): Part => ({
    kind,
    name,
    tokens: estimateTokens(text, family),
    text,
  });
  return [
    ...system.map((block, i) => part('system', `prompt ${i + 1}/${system.length}`, block)),
    ...tools.map((tool) => part('tool', tool.name, JSON.stringify(tool))),
    ...messages.map((message) => ({
      ...part('message', `from ${message.role}`, contentOf(message)),
      tokens: messageTokens(message, family),
    })),
  ];
}

function contentOf({ content }: Message): string {
  return content
    .map((part) => {
      if (part.type === 'text') return part.text;
      return part.type === 'image' ? `[${part.mediaType}]` : JSON.stringify(part);
    })
    .join('\n');
}

function totals(parts: Part[]): string {
  const sum = (kind?: Part['kind']): number =>
    parts.reduce((total, part) => total + (!kind || part.kind === kind ? part.tokens : 0), 0);
  return `system ${sum('system')} + tools ${sum('tool')} + messages ${sum('message')} = ${sum()} tokens`;
}
