// Every change that the bundle makes to the interface's libraries: for speed where a figure is given, else of need.
// A change whose text is not found fails the build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const SEGMENTER = JSON.stringify(join(root, 'packages/cli/src/terminal/segmenter.ts'));
const importSegmenter = [/^/, `import { segmenter as sharedSegmenter, isNarrow } from ${SEGMENTER};`];
const shareSegmenter = [importSegmenter, [/new Intl\.Segmenter\([^)]*\)/g, 'sharedSegmenter']];

/** The marks of ASCII, Latin-1, Arabic, Devanagari, Chinese and Japanese, the blocks of symbols, and emoji. */
const MARKS = String.raw`!-\/:-@\[-\x60{-~\xa1-\xbf\xd7\xf7\u060c\u061b\u061f\u0964\u2010-\u205e\u20a0-\u20c0\u2190-\u2bff\u3001-\u3003\u3008-\u3020\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65\u{1f000}-\u{1faff}`;

export const PATCHES = [
  {
    why: 'The developer tools load by top-level await.',
    file: 'ink/build/reconciler.js',
    edits: [[/^if \(process\.env\['DEV'\] === 'true'\) \{$.*?^\}$/gms, '']],
  },
  {
    why: 'Signal handling replaces process.emit, and tongs restores the terminal itself.',
    file: 'ink/build/ink.js',
    edits: [
      ["import signalExit from 'signal-exit';", 'const signalExit = () => () => {};'],
      ["process.env['DEV'] === 'true'", 'false'],
    ],
  },
  {
    why: 'Commander can start a subcommand as a program, which tongs never asks of it. See `deferBuiltins`.',
    file: 'commander/lib/command.js',
    edits: [["require('node:child_process')", 'undefined']],
  },
  {
    why: 'Patterns that know every punctuation mark and symbol of Unicode make the first words of a reply twice as late.',
    file: 'marked/lib/marked.esm.js',
    edits: [[/\\p\{P\}\\p\{S\}/g, MARKS]],
  },
  {
    why: 'Text that is only stacked needs no grid of cells, without which a long reply takes 24% more CPU.',
    file: 'ink/build/output.js',
    edits: [
      [
        '    get() {',
        String.raw`    get() {
          const rows = [];
          const stacked = this.operations.every(({ type, x, y, text, transformers }) =>
            type === 'write' && x === 0 && y === rows.length &&
            rows.push(...text.split('\n').map((row, i) => transformers.reduce((r, change) => change(r, i), row).trimEnd())));
          if (stacked && rows.length === this.height) return { output: rows.join('\n'), height: rows.length };`,
      ],
    ],
  },
  {
    why: 'A crash is reported in one line, without a source excerpt.',
    file: 'ink/build/components/ErrorBoundary.js',
    edits: [["import ErrorOverview from './ErrorOverview.js';", 'const ErrorOverview = () => null;']],
  },
  {
    why: 'It would load the same signal handling.',
    file: 'cli-cursor/index.js',
    edits: [["import restoreCursor from 'restore-cursor';", 'const restoreCursor = () => {};']],
  },
  {
    why: 'Yoga loads by top-level await. Its module is filled in at once when the WebAssembly is.',
    file: 'yoga-layout/dist/src/index.js',
    edits: [
      [
        'const Yoga = wrapAssembly(await loadYoga());',
        'const lib = {}; loadYoga(lib); const Yoga = wrapAssembly(lib);',
      ],
    ],
  },
  {
    why: 'The WebAssembly must be there at once, and not fetched from a data URL.',
    file: 'yoga-layout/dist/binaries/yoga-wasm-base64-esm.js',
    edits: [
      [
        'if(h.instantiateWasm)',
        `h.instantiateWasm = (imports, done) =>
          done(new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(H.slice(H.indexOf(',') + 1), 'base64')), imports));
        if(h.instantiateWasm)`,
      ],
      ['import.meta.url', 'undefined'],
    ],
  },
  {
    why: 'Building its Unicode tables, which most text does not need, makes the first echo 79% slower.',
    file: 'string-width/index.js',
    edits: [
      ...shareSegmenter,
      [String.raw`/^[\u0020-\u007E]*$/.test(string)`, 'isNarrow(string)'],
      // An emoji of one code point is East Asian Wide, so only a sequence needs the largest table.
      ['rgiEmojiRegex.test(segment)', '([...segment].length > 1 && rgiEmojiRegex.test(segment))'],
      [
        /^const (visibleCharacterRegex|spacingMarkRegex|rgiEmojiRegex|extendedPictographicRegex) = (.*);$/gm,
        'let $1Built; const $1 = () => ($1Built ??= $2);',
      ],
      [/(?<!const )\b(visibleCharacterRegex|spacingMarkRegex|rgiEmojiRegex|extendedPictographicRegex)\b/g, '$1()'],
    ],
  },
  ...[
    'ink/build/line-update.js',
    'wrap-ansi/index.js',
    'cli-truncate/index.js',
    'slice-ansi/tokenize-ansi.js',
    '@alcalzone/ansi-tokenize/build/tokenize.js',
  ].map((file) => ({
    why: 'Building an Intl.Segmenter makes the first echo 16% slower.',
    file,
    edits: shareSegmenter,
  })),
];

export function applyPatch({ file, edits }, source) {
  return edits.reduce((text, [find, replacement]) => {
    const edited = text.replace(find, replacement);
    if (edited === text) throw new Error(`${file} no longer holds ${find}. Update scripts/build/ink.mjs.`);
    return edited;
  }, source);
}

/** Makes the patches, each of which must find its file in this build. */
const patching = (patches) => ({
  name: 'ink',
  setup(build) {
    const unused = new Set(patches);
    for (const patch of patches) {
      build.onLoad({ filter: new RegExp(`/node_modules/${patch.file}$`) }, ({ path }) => {
        unused.delete(patch);
        return { contents: applyPatch(patch, readFileSync(path, 'utf8')) };
      });
    }
    build.onEnd(() => ({
      errors: [...unused].map(({ file }) => ({ text: `${file} is no longer bundled. Update scripts/build/ink.mjs.` })),
    }));
  },
});

const isForMarked = ({ file }) => file.startsWith('marked/');
export const inkPlugin = patching(PATCHES.filter((patch) => !isForMarked(patch)));
export const markedPlugin = patching(PATCHES.filter(isForMarked));
