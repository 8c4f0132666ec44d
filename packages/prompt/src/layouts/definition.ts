import * as z from 'zod';
import { YamlFile, type YamlPath } from '../config/yaml-file.ts';
import type { Layout, LayoutEntry } from './layout.ts';
import { propsSchema } from './prop-schema.ts';

const NO_MESSAGES =
  '`messages` is always empty in a layout. The model gets the conversation as messages of its own, and a copy in the prompt would change the cached prefix at every turn. Remove that part.';

const fields = z.object({
  description: z.string().optional(),
  version: z.coerce.string().optional(),
  template: z.string(),
  message: z.string().optional(),
  propsSchema: propsSchema.optional(),
  defaultProps: z.record(z.string(), z.unknown()).optional(),
});

const layoutMap = z.record(z.string(), z.unknown());
const outline = z.object({ id: z.string().optional(), layouts: layoutMap.optional() });

/** A file holds one layout, which is named after the file unless it has an `id`, or a `layouts:` map. */
export function layoutsInFile(path: string, stem: string): LayoutEntry[] {
  const file = new YamlFile(path);
  const { id = stem, layouts } = file.read(outline);
  return layouts ? layoutsInMap(file) : [{ name: id, source: path, load: () => load(file, []) }];
}

export function layoutsInMap(file: YamlFile): LayoutEntry[] {
  return Object.keys(file.read(layoutMap, ['layouts'])).map((name) => ({
    name,
    source: file.path,
    load: () => load(file, ['layouts', name]),
  }));
}

async function load(file: YamlFile, at: YamlPath): Promise<Layout> {
  const { compile, compileMessageBlock, readsValue } = await import('./compiler.ts');
  const source = (path: YamlPath) => ({ text: file.read(z.string(), path), file: file.path, line: file.lineOf(path) });
  const isBare = typeof file.read(z.unknown(), at) === 'string';
  // A bare template in a map takes its props from the top of its file.
  const { message, ...rest } = isBare ? file.read(fields.omit({ template: true })) : file.read(fields, at);
  const template = source(isBare ? at : [...at, 'template']);
  const wrapper = message === undefined ? undefined : source(isBare ? ['message'] : [...at, 'message']);
  return {
    ...rest,
    template: compile(template),
    message: wrapper ? compile(wrapper) : compileMessageBlock(template),
    warning: [template, wrapper].some((each) => each && readsValue(each, 'messages'))
      ? `${file.path}: ${NO_MESSAGES}`
      : undefined,
  };
}
