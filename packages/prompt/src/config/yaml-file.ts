import { messageOf, UserError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { type Document, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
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
    this.#document = parseDocument(readTextFile(path) ?? '', { lineCounter: this.#lines, merge: true });
    const [fault] = this.#document.errors;
    try {
      if (fault) throw fault;
      this.#data = this.#document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
    } catch (error) {
      throw new UserError(`${path}:${fault?.linePos?.[0].line ?? 1}: invalid YAML. ${messageOf(error).trim()}`);
    }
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
