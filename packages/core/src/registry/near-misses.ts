import type { JsonSchema, OtherNames } from '@tongs/foundation';
import { isRecord, nestsTooDeep } from '@tongs/foundation/files';

/** What other agents' tools call an argument. A name counts only where the tool has no argument of that name. */
const USUAL_NAMES: Record<string, string[]> = {
  file_path: ['path', 'file', 'filename', 'absolute_path', 'target_file', 'notebook_path'],
  path: ['file_path', 'directory', 'dir', 'dir_path', 'folder'],
  content: ['contents', 'text', 'file_text'],
  old_string: ['old_str', 'old_text', 'old', 'search'],
  new_string: ['new_str', 'new_text', 'new', 'replace'],
  offset: ['start_line'],
  pattern: ['regex', 'query', 'glob', 'glob_pattern'],
  glob: ['include'],
  head_limit: ['limit'],
  '-i': ['ignore_case', 'case_insensitive'],
  '-C': ['context'],
  '-A': ['after_context'],
  '-B': ['before_context'],
  command: ['cmd'],
  timeout: ['timeout_ms'],
  input: ['patch', 'patch_text'],
  id: ['task_id', 'bash_id', 'shell_id'],
  wait: ['block'],
  name: ['skill'],
};

/** These only say why a call is made. Hooks may read them, so they stay. */
const REMARKS = ['description', 'explanation', 'justification'];

const folded = (name: string): string => name.replaceAll('_', '').toLowerCase();

const propertiesOf = (schema: JsonSchema): Record<string, unknown> =>
  isRecord(schema.properties) ? schema.properties : {};

function ownName(given: string, own: string[], others: OtherNames): string | undefined {
  const declared = Object.hasOwn(others, given) ? others[given] : undefined;
  if (declared === null) return undefined;
  const isGiven = (name: string): boolean => folded(name) === folded(given);
  return (
    own.find((name) => name === declared || isGiven(name)) ??
    own.find((name) => Object.hasOwn(USUAL_NAMES, name) && USUAL_NAMES[name]?.some(isGiven))
  );
}

function typesOf(schema: JsonSchema): unknown[] {
  const branches = [schema.anyOf ?? schema.oneOf ?? []].flat().filter(isRecord);
  return branches.length ? branches.flatMap(typesOf) : [schema.type].flat();
}

function fits(value: unknown, types: unknown[]): boolean {
  const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
  return types.includes(undefined) || types.includes(type) || (Number.isInteger(value) && types.includes('integer'));
}

function parsed(text: string): unknown {
  try {
    const value = JSON.parse(text.replace(/^\s*(True|False)\s*$/, (word) => word.toLowerCase()));
    // A long id would lose digits as a number.
    return nestsTooDeep(value) || (Number.isInteger(value) && !Number.isSafeInteger(value)) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** The value as the type that the schema wants, where only one reading makes sense. */
function retyped(value: unknown, types: unknown[]): unknown {
  if (value === null || value === undefined || fits(value, types)) return value;
  const read = typeof value === 'string' ? parsed(value) : undefined;
  if (read !== undefined && fits(read, types)) return read;
  const isBrokenList = typeof value === 'string' && /^\s*\[/.test(value);
  return types.includes('array') && !isBrokenList ? [isRecord(read) ? read : value] : value;
}

/** What a model meant. Without `others`, no argument is renamed. */
export function mended(given: unknown, schema: unknown, others?: OtherNames): unknown {
  if (!isRecord(schema)) return given;
  const value = retyped(given, typesOf(schema));
  if (Array.isArray(value)) return value.map((item) => mended(item, schema.items, others));
  if (!isRecord(value)) return value;
  const properties = propertiesOf(schema);
  const taken = new Set(Object.keys(value).filter((name) => value[name] !== null));
  const entries = Object.entries(value).map(([name, item]): [string, unknown] => {
    const renames = others && item !== null && !Object.hasOwn(properties, name) && !schema.additionalProperties;
    const meant = renames && ownName(name, Object.keys(properties), others);
    const own = meant && !taken.has(meant) ? meant : name;
    if (own !== name) taken.add(own);
    return [own, mended(item, properties[own], others)];
  });
  return Object.fromEntries(entries.filter(([name, item]) => item !== null || !taken.has(name)));
}

/** The arguments, at any depth, that the schema lacks and that would otherwise be dropped in silence. */
export function unknownNames(value: unknown, schema: unknown, others: OtherNames): string[] {
  if (!isRecord(schema)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => unknownNames(item, schema.items, others));
  if (!isRecord(value) || !schema.properties || schema.additionalProperties) return [];
  const properties = propertiesOf(schema);
  return Object.entries(value).flatMap(([name, item]) => {
    if (Object.hasOwn(properties, name)) return unknownNames(item, properties[name], others);
    return item === null || item === undefined || others[name] === null || REMARKS.includes(name) ? [] : name;
  });
}
