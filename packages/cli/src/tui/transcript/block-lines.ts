import { homedir } from 'node:os';
import { inert, oneLine } from '../../terminal/inert.ts';
import { hang, truncate, wrapProse } from '../../terminal/layout.ts';
import { bold, colour, italic } from '../../terminal/style.ts';
import { keyFor } from '../bindings.ts';
import { renderMarkdown } from '../markdown/stream.ts';
import type { Block } from './block.ts';
import { folded, renderTool, type View } from './tool-lines.ts';

declare const TONGS_VERSION: string;

const USER_LINES = 12;
const MAX_WRAPPED = 4000;

const wrapLine = (line: string, columns: number): string[] =>
  line.length > MAX_WRAPPED ? [line] : wrapProse(line, columns);

export const shortModel = (model: string): string => model.slice(model.indexOf('/') + 1).replace(/^claude-/, '');

export function renderBlock(block: Block, view: View): string[] {
  const { columns, whole } = view;
  const wrapped = (text: string): string[] =>
    inert(text)
      .trim()
      .split('\n')
      .flatMap((line) => wrapLine(line, columns - 2));

  switch (block.kind) {
    case 'opening': {
      const model = block.model && ` · ${oneLine(shortModel(block.model))}`;
      const folder = oneLine(
        `${block.text}/`.replace(`${homedir()}/`, (home, at) => (at ? home : '~/')).slice(0, -1) || '/',
      );
      const room = Math.max(10, columns - `tongs ${TONGS_VERSION} · ${model}`.length);
      const short = folder.length > room ? `…${folder.slice(1 - room)}` : folder;
      return [`${bold(colour.accent('tongs'))}${colour.muted(` ${TONGS_VERSION} · `)}${short}${colour.muted(model)}`];
    }
    case 'tool':
      return renderTool(block, view);
    case 'markdown':
      return renderMarkdown(block.text, columns);
    case 'user': {
      const lines = block.text.trim().split('\n');
      const hidden = whole || lines.length <= USER_LINES + 1 ? 0 : lines.length - USER_LINES;
      const kept = whole
        ? lines
        : lines.slice(0, lines.length - hidden).map((line) => truncate(inert(line), columns * USER_LINES));
      return hang(colour.accent('> '), [
        ...wrapped(kept.join('\n')).map(bold),
        ...(hidden ? [folded(hidden, 'more')] : []),
      ]);
    }
    case 'reasoning': {
      if (whole) return wrapped(block.text).map((row) => colour.muted(`  ${italic(row)}`));
      const gist = truncate(oneLine(block.text.slice(0, 400)).replaceAll('**', '').trim(), Math.min(columns, 100) - 21);
      return [colour.muted(`  ${italic(`Thought: ${gist}`)} (${keyFor('transcript')})`)];
    }
    case 'notice': {
      const [sign, paint] = (
        { info: ['  ', colour.muted], warning: ['! ', colour.warn], error: ['✗ ', colour.bad] } as const
      )[block.level];
      return hang(sign, wrapped(block.text)).map(paint);
    }
  }
}
