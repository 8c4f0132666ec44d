// The entry of a parser's process, which is built on its own. It answers each job with one result per source.
import { readFileSync } from 'node:fs';
import { installedPath } from '@tongs/foundation/files';
import { Language, Parser, Query } from 'web-tree-sitter';
import { outlineOf, tagsOf } from './extract.ts';
import type { Grammar } from './grammars.ts';
import { QUERIES } from './queries.ts';
import type { Job, Results, Source } from './tags.ts';

/** Recovering from errors can take a grammar very long. */
const MAX_PARSE_MS = 5000;

const wasm = (name: string): Buffer => readFileSync(installedPath(`dist/parser/${name}.wasm`));
const ready = Parser.init({ wasmBinary: wasm('web-tree-sitter') });
const loaded = new Map<Grammar, { parser: Parser; query: Query }>();

async function load(grammar: Grammar): Promise<{ parser: Parser; query: Query }> {
  await ready;
  const language = await Language.load(wasm(`tree-sitter-${grammar}`));
  const tools = { parser: new Parser().setLanguage(language), query: new Query(language, QUERIES[grammar]) };
  loaded.set(grammar, tools);
  return tools;
}

async function analyse(source: Source, want: Job['want']): Promise<Results[Job['want']]> {
  const { parser, query } = loaded.get(source.grammar) ?? (await load(source.grammar));
  const deadline = performance.now() + MAX_PARSE_MS;
  const progressCallback = (): boolean => performance.now() > deadline;
  const tree = parser.parse(source.text, null, { progressCallback });
  try {
    const matches = tree ? query.matches(tree.rootNode, { progressCallback }) : [];
    return want === 'tags' ? tagsOf(matches, source) : outlineOf(matches, source);
  } finally {
    tree?.delete();
    parser.reset();
  }
}

process.on('message', async ({ want, sources }: Job) => {
  const results = [];
  for (const source of sources) results.push(await analyse(source, want));
  process.send?.(results);
});
