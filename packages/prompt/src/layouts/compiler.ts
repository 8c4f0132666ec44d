/// <reference path="./handlebars.d.ts" />
import { messageOf, UserError } from '@tongs/foundation';
import { nestsTooDeep } from '@tongs/foundation/files';
import Handlebars from 'handlebars/dist/cjs/handlebars.js';
import type { Render } from './layout.ts';
import { HELPER_NAMES, rendererOf } from './renderer.ts';

export interface TemplateSource {
  text: string;
  file: string;
  /** The line of the file on which the text starts. */
  line: number;
}

const MAX_TAG_CHARACTERS = 20_000;
const MAX_NESTED_BLOCKS = 100;
/** In the syntax tree, a block holds a program, which holds a list. */
const LEVELS_PER_BLOCK = 3;

const handlebars = Handlebars.create();

/** Without escaping, Handlebars joins values with a bare `+`, so `{{a}}{{b}}` would add two numbers up. */
class TextCompiler extends handlebars.JavaScriptCompiler {
  override compiler = TextCompiler;

  override appendToBuffer(source: unknown, ...rest: unknown[]): unknown {
    return super.appendToBuffer(['"" + ', source].flat(), ...rest);
  }
}
handlebars.JavaScriptCompiler = TextCompiler;

const OPTIONS = {
  noEscape: true,
  preventIndent: true,
  knownHelpersOnly: true,
  knownHelpers: { ...Object.fromEntries(HELPER_NAMES.map((name) => [name, true])), log: false },
};

export function compile(source: TemplateSource, select = (whole: hbs.AST.Program) => whole): Render {
  const program = (): hbs.AST.Program => select(parse(source.text));
  // `compile` is lazy, and would keep a fault until the first message.
  located(source, () => handlebars.precompile(program(), { ...OPTIONS }));
  const render = rendererOf(handlebars.compile(program(), OPTIONS));
  return (context) => located(source, () => render(context));
}

/** Handlebars recurses, and takes quadratic time over nested tags. */
function parse(text: string): hbs.AST.Program {
  if ((text.match(/\{\{(?!~?!)[^}]*/g) ?? []).join('').length > MAX_TAG_CHARACTERS)
    throw new Error('Its tags are over the limit of 20,000 characters in all.');
  const program = handlebars.parseWithoutProcessing(text);
  if (nestsTooDeep(program, MAX_NESTED_BLOCKS * LEVELS_PER_BLOCK))
    throw new Error(`It is nested deeper than the limit of about ${MAX_NESTED_BLOCKS} blocks.`);
  return program;
}

/** The message of a one-piece layout. The system prompt needs no such cut, since it is rendered without input. */
export const compileMessageBlock = (source: TemplateSource): Render => compile(source, inputBlocks);

/** Keeps the `{{#if vars.user_input}}` blocks, and the blocks around them without their other content. */
function inputBlocks(program: hbs.AST.Program): hbs.AST.Program {
  const body = program.body.flatMap((statement): hbs.AST.Statement[] => {
    if (statement.type !== 'BlockStatement') return [];
    const block = statement as hbs.AST.BlockStatement;
    const subject = (block.params[0] as hbs.AST.PathExpression | undefined)?.original;
    if (block.path.original === 'if' && /^(@root\.)?vars\.user_input(_raw)?$/.test(subject ?? '')) return [block];
    const kept = {
      ...block,
      program: inputBlocks(block.program),
      inverse: block.inverse && inputBlocks(block.inverse),
    };
    return kept.program.body.length || kept.inverse?.body.length ? [kept] : [];
  });
  return { ...program, body };
}

/** Whether the template reads this value of the top level. */
export function readsValue({ text }: TemplateSource, name: string): boolean {
  const reads = (node: unknown, isTop: boolean): boolean => {
    if (typeof node !== 'object' || !node) return false;
    const { type, parts, data, depth, path } = node as Partial<hbs.AST.PathExpression> & {
      path?: { original: string };
    };
    if (type === 'PathExpression')
      return data ? parts?.[0] === 'root' && parts[1] === name : parts?.[0] === name && (isTop || !!depth);
    const opensScope = path?.original === 'each' || path?.original === 'with';
    return Object.entries(node).some(([key, child]) => reads(child, isTop && !(opensScope && key === 'program')));
  };
  return text.includes(name) && reads(parse(text), true);
}

function located<Value>({ file, line }: TemplateSource, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const message = messageOf(error);
    const within = (error as { lineNumber?: number }).lineNumber ?? Number(message.match(/on line (\d+)/)?.[1] ?? 1);
    const reason = message
      .replace(/ on line \d+| - \d+:\d+$/g, '')
      .replace(/.*unknown helper (\S+)/, `There is no helper "$1". Use one of: ${HELPER_NAMES.join(', ')}.`);
    throw new UserError(`${file}:${line + within - 1}: invalid template. ${reason}`);
  }
}
