import { join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { installedPath, listFolder } from '@tongs/foundation/files';
import type { Workspace } from '@tongs/foundation/settings';
import { YamlFile } from '@tongs/prompt/yaml';
import * as z from 'zod';
import { SIZES } from './plan.ts';

const amount = z.number().min(0);

const schema = z.strictObject({
  clarify_below: z.number().min(0).max(1),
  entities: z.array(z.string()),
  domains: z.record(z.string(), z.record(z.string(), z.array(z.string()).optional())),
  layers: z.record(z.string(), z.string().trim().min(1)),
  sizes: z.record(z.enum(SIZES), z.object({ seconds: amount, input: amount, cached: amount, output: amount })),
  templates: z.array(z.object({ intent: z.string(), todos: z.array(z.looseObject({ title: z.string() })) })),
});

export type Taxonomy = z.infer<typeof schema>;

/** The built-in taxonomy, with the keys that a trusted project replaces. */
export function loadTaxonomy({
  configFolders,
  trusted,
  warn,
}: Pick<Workspace, 'configFolders' | 'trusted' | 'warn'>): Taxonomy {
  const builtIn = new YamlFile(installedPath('templates/plans/taxonomy.yaml')).read(schema);
  const filesIn = (folder: string): string[] =>
    listFolder(folder).flatMap(({ name }) => (/^plans\.ya?ml$/i.test(name) ? join(folder, name) : []));
  const [path] = configFolders.toReversed().flatMap((folder) => filesIn(join(folder, '.tongs')));
  if (!path) return builtIn;
  if (!trusted) {
    warn(`${path} is ignored, because the project is not trusted. Pass --trust to use it.`);
    return builtIn;
  }
  const taxonomy = { ...builtIn, ...new YamlFile(path).read(schema.partial()) };
  if (!Object.keys(taxonomy.domains).length) throw new UserError(`${path}: domains is empty. Name at least one.`);
  return taxonomy;
}

/** The taxonomy's own spelling of a key. */
export const keyIn = (record: object, name: string): string | undefined =>
  Object.keys(record).find((key) => key.toLowerCase() === name.trim().toLowerCase());

export function templateFor({ templates }: Taxonomy, domain: string, category: string): object[] | undefined {
  const named = (intent: string) =>
    templates.find((template) => template.intent.toLowerCase() === intent.toLowerCase());
  return (named(`${domain}.${category}`) ?? named(domain))?.todos;
}
