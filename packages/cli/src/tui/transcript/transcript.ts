import { counted } from '@tongs/foundation/text';
import { oneLine } from '../../terminal/inert.ts';
import { truncate, wrapCells } from '../../terminal/layout.ts';
import { colour, italic } from '../../terminal/style.ts';
import { keyFor } from '../bindings.ts';
import { diffLength } from '../code/diff.ts';
import { MarkdownStream } from '../markdown/stream.ts';
import { type Block, changesFiles } from './block.ts';
import { renderBlock } from './block-lines.ts';

/** What the full-screen view can go back to. Older blocks are dropped, so that memory levels off. */
const KEPT_CHARACTERS = 4_000_000;
const RECAP_BLOCKS = 20;

/** Replies and the person's messages stand apart; the lines of work between them stay together. */
const standsApart = (kind: Block['kind']): boolean => kind === 'user' || kind === 'markdown';

function sizeOf(block: Block): number {
  if (block.kind !== 'tool') return block.text.length;
  const files = block.details?.kind === 'diff' ? block.details.files : [];
  return files.reduce((sum, file) => sum + diffLength(file) * 80, block.title.length + block.output.length);
}

/** Turns blocks and streamed text into lines for the scrollback, each of which is handed out once. */
export class Transcript {
  readonly #columns: () => number;
  readonly #blocks: Block[] = [];
  #size = 0;
  #finished: string[] = [];
  #gapDue = false;
  #open: { kind: 'markdown' | 'reasoning'; text: string; stream: MarkdownStream; begun: boolean } | undefined;
  #reads = new Set<string>();
  #searches = 0;

  constructor(columns: () => number) {
    this.#columns = columns;
  }

  add(block: Block): void {
    this.endStream();
    this.#keep(block);
    const tool = block.kind === 'tool' && !block.isError ? block : undefined;
    // Of a sub-agent's work, only its edits and failures concern the person.
    if (tool?.label && !changesFiles(tool)) return;
    if (tool?.details?.kind === 'read') this.#reads.add(tool.details.path);
    else if (tool?.details?.kind === 'search') this.#searches += 1;
    else this.#print(block.kind, renderBlock(block, { columns: this.#columns() }), tool?.details?.kind === 'diff');
  }

  /** An earlier conversation: its end is printed, and the rest is in the full-screen view. */
  recap(blocks: Block[]): void {
    const earlier = blocks.slice(0, -RECAP_BLOCKS);
    for (const block of earlier) this.#keep(block);
    if (earlier.length) this.#print('notice', [colour.muted(`  … earlier messages (${keyFor('transcript')})`)]);
    for (const block of blocks.slice(-RECAP_BLOCKS)) this.add(block);
    this.settle();
  }

  stream(kind: 'markdown' | 'reasoning', text: string): void {
    if (this.#open?.kind !== kind) this.endStream();
    this.#open ??= { kind, text: '', stream: new MarkdownStream(), begun: false };
    this.#open.text += text;
    if (kind === 'markdown') this.#printStreamed(this.#open.stream.push(text, this.#columns()));
  }

  endStream(): void {
    if (!this.#open) return;
    const { kind, text, stream } = this.#open;
    this.#printStreamed(stream.end(this.#columns()));
    this.#open = undefined;
    if (!text.trim()) return;
    if (kind === 'reasoning') this.add({ kind, text });
    else this.#keep({ kind, text });
  }

  /** Finishes all that is open, as at the end of a request. */
  settle(): void {
    this.endStream();
    this.#closeExploration();
  }

  take(): string[] {
    return this.#finished.splice(0);
  }

  /** The rows that will become finished lines, as they look so far. With `atWork`, running calls follow them. */
  tail(atWork: boolean): string[] {
    const columns = this.#columns();
    const explored = this.#exploration();
    const open = this.#open;
    if (open?.kind === 'reasoning') {
      const latest = oneLine(open.text.slice(-Math.max(1, columns - 4))).trim();
      explored.push(colour.muted(`  ${italic(truncate(latest, columns - 2))}`));
    }
    const rows = (explored.length || (atWork && !open)) && this.#gapDue ? ['', ...explored] : explored;
    const preview = open?.kind === 'markdown' ? open.stream.preview(columns) : [];
    if (preview.length && !open?.begun) rows.push('');
    return [...rows, ...preview].flatMap((line) => wrapCells(line, columns));
  }

  /** Every row, with nothing folded. `running` holds the calls that have not ended. */
  whole(running: Block[]): string[] {
    const columns = this.#columns();
    return [...this.#blocks, ...(this.#open ? [this.#open] : []), ...running]
      .flatMap((block) => [...renderBlock(block, { columns, whole: true }), ''])
      .flatMap((line) => wrapCells(line, columns));
  }

  #keep(block: Block): void {
    this.#blocks.push(block);
    this.#size += sizeOf(block);
    while (this.#size > KEPT_CHARACTERS && this.#blocks.length > 1) this.#size -= sizeOf(this.#blocks.shift() as Block);
  }

  #printStreamed(lines: string[]): void {
    if (!this.#open || !lines.length) return;
    if (!this.#open.begun) this.#print('markdown', []);
    this.#open.begun = true;
    for (const line of lines) this.#finished.push(line);
  }

  #print(kind: Block['kind'], lines: string[], isDiff = false): void {
    this.#closeExploration();
    if (standsApart(kind) || this.#gapDue) this.#finished.push('');
    this.#gapDue = isDiff || standsApart(kind);
    for (const line of lines) this.#finished.push(line);
  }

  #exploration(): string[] {
    const parts = [];
    if (this.#reads.size) parts.push(`Read ${counted(this.#reads.size, 'file')}`);
    if (this.#searches) parts.push(`${parts.length ? 'searched' : 'Searched'} ${counted(this.#searches, 'pattern')}`);
    return parts.length ? [colour.muted(`  ${parts.join(', ')}`)] : [];
  }

  #closeExploration(): void {
    const lines = this.#exploration();
    this.#reads.clear();
    this.#searches = 0;
    if (lines.length) this.#print('tool', lines);
  }
}
