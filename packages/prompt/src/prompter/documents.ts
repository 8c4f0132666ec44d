import { dirname } from 'node:path';
import { UserError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { resolvePath } from '../references/index.ts';
import type { Library } from './library.ts';

export interface Document {
  name: string;
  readonly content: string;
}

/** A document's file is read only if the layout shows it. `{{documents.NAME}}` is its content too. */
export function documentsOf(library: Library, mayRead: (path: string) => boolean): Record<string, Document> {
  const { userHome } = library.places;
  const read = (name: string, written: string, definedIn: string): string => {
    const path = resolvePath(written, { cwd: dirname(definedIn), userHome });
    try {
      if (!mayRead(path)) throw new UserError(`The read permissions do not allow ${path}.`);
      const text = readTextFile(path);
      if (text === undefined) throw new UserError(`There is no file ${path}.`);
      return text;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      library.complain(`${definedIn}: documents.${name}: ${error.message}`, 'It is left empty.');
      return '';
    }
  };

  const documents: Record<string, Document> = {};
  for (const { file, data } of library.origins.flatMap(({ config }) => config ?? [])) {
    for (const [name, given] of Object.entries(data.documents ?? {})) {
      const source = typeof given === 'string' ? { content: given } : given;
      const text = (): string => ('path' in source ? read(name, source.path, file.path) : source.content).trimEnd();
      const document = {
        name,
        get content() {
          return text();
        },
        [Symbol.toPrimitive]: text,
      };
      documents[name] = document;
    }
  }
  return documents;
}
