import { messageOf, UserError } from '@tongs/foundation';
import { nestsTooDeep, readTextFile, TOO_DEEP } from '@tongs/foundation/files';
import { type Document, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

export type YamlPath = PropertyKey[];

/** A YAML file whose faults are reported with their lines. A key without a value counts as absent. */
export class YamlFile {
  readonly path: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #data: unknown;

  constructor(path: string) {
    this.path = path;
    // The library's check for repeated keys takes quadratic time.
    const options = { lineCounter: this.#lines, merge: true, uniqueKeys: false };
    this.#document = parseDocument(readTextFile(path) ?? '', options);
    const [fault] = this.#document.errors;
    try {
      if (fault && fault.code !== 'RESOURCE_EXHAUSTION') throw fault;
      if (fault || nestsTooDeep(this.#document.toJS())) throw new Error(`It is ${TOO_DEEP}.`);
      this.#data = this.#document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
    } catch (error) {
      throw new UserError(`${path}:${fault?.linePos?.[0].line ?? 1}: invalid YAML. ${messageOf(error).trim()}`);
    }
    this.#refuseRepeatedKeys();
  }

  #refuseRepeatedKeys(): void {
    visit(this.#document, {
      Map: (_, { items }) => {
        const seen = new Set<unknown>();
        for (const key of items.map((pair) => pair.key).filter(isScalar)) {
          if (seen.has(key.value)) {
            const { line } = this.#lines.linePos(key.range?.[0] ?? 0);
            throw new UserError(
              `${this.path}:${line}: invalid YAML. Map keys must be unique, and "${key}" is repeated.`,
            );
          }
          seen.add(key.value);
        }
      },
    });
  }

  read<Value>(schema: z.ZodType<Value>, at: YamlPath = []): Value {
    const parsed = schema.safeParse(at.reduce((value, key) => Reflect.get(Object(value), key), this.#data));
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.map((issue) => {
      const path = [...at, ...issue.path];
      return `${this.path}:${this.lineOf(path)}: ${toDotPath(path) || 'the top level'}: ${issue.message}.`;
    });
    throw new UserError(problems.join('\n'));
  }

  /** The line on which a value's text starts; for a missing value, its parent's. */
  lineOf(path: YamlPath): number {
    const node = this.#document.getIn(path, true);
    if (!isNode(node) || !node.range) return path.length ? this.lineOf(path.slice(0, -1)) : 1;
    const hasHeader = isScalar(node) && node.type?.startsWith('BLOCK');
    return this.#lines.linePos(node.range[0]).line + (hasHeader ? 1 : 0);
  }
}
