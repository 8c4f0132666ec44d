import { collapseSpace } from '../text/index.ts';

const backticksFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

/** A code block that no text inside can close. */
export function fenced(text: string, language = ''): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Text, such as a file's name, that Markdown shows as it is. */
export function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return ticks + padding + text.replace(/[\r\n]/g, ' ') + padding + ticks;
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => collapseSpace(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}
