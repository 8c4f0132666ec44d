// Rewrites a server's JSON Schema in the part of the language that every provider accepts. It only ever
// loosens: the server still validates the arguments against its own.
import type { JsonSchema } from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';

/** References can multiply a small schema without bound. */
const MAX_NODES = 400;
const PROPERTY_NAME = /^[A-Za-z_][\w.-]{0,63}$/;
const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
/** Some providers reject these, so the model reads them in the description. */
const AS_WORDS = ['format', 'pattern', 'default', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

const asSchema = (value: unknown): JsonSchema => (isRecord(value) ? value : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Returns nothing for a schema that has no such form. */
export function portableSchema(root: JsonSchema): JsonSchema | undefined {
  let nodes = 0;

  function convert(value: unknown, open: string[], isRoot = false): JsonSchema {
    if (++nodes > MAX_NODES) return {};
    const { $ref, allOf, anyOf, oneOf, ...own } = asSchema(value);
    if (typeof $ref === 'string') {
      const target = asSchema(follow(root, $ref));
      const inlined = open.includes($ref) ? { type: target.type } : target;
      return convert({ allOf, anyOf, oneOf, ...inlined, ...own }, [...open, $ref], isRoot);
    }
    const within = (inner: unknown): JsonSchema => convert(inner, open);
    const schema = asList(allOf).map(within).reduce(both, keywords(own, within));
    const choices = asList(anyOf ?? oneOf).map((choice) => convert(choice, open, isRoot));
    if (!choices.length) return schema;
    return isRoot || schema.properties ? both(schema, either(choices)) : { ...schema, anyOf: choices };
  }

  const { properties = {}, required, additionalProperties } = convert(root, ['#'], true);
  const names = Object.keys(asSchema(properties));
  if (nodes > MAX_NODES || !names.every((name) => PROPERTY_NAME.test(name))) return undefined;
  return defined({ type: 'object', properties, required, additionalProperties });
}

/** Only references inside the schema are followed. Nothing is fetched. */
function follow(root: JsonSchema, reference: string): unknown {
  const [start, ...steps] = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return start === '#' ? steps.reduce<unknown>((node, step) => (node as JsonSchema | undefined)?.[step], root) : {};
}

function keywords(source: JsonSchema, convert: (inner: unknown) => JsonSchema): JsonSchema {
  const values = 'const' in source ? [source.const] : asList(source.enum);
  const implied = source.properties ? 'object' : source.items ? 'array' : values.map((value) => typeof value);
  const types = [...new Set([source.type ?? implied].flat())].filter((type) => TYPES.includes(type));
  const isEnum = values.length > 0 && values.every((value) => typeof value === 'string') && `${types}` === 'string';
  const words = [
    typeof source.description === 'string' ? source.description : '',
    values.length && !isEnum ? `(one of ${JSON.stringify(values)})` : '',
    ...AS_WORDS.map((key) => (source[key] === undefined ? '' : `(${key}: ${JSON.stringify(source[key])})`)),
  ];
  const shapes = types.map((type) => ({ type, ...structure(type, source, convert) }));
  return defined({
    ...(shapes.length > 1 ? { anyOf: shapes } : shapes[0]),
    description: words.filter(Boolean).join(' ') || undefined,
    enum: isEnum ? values : undefined,
    ...Object.fromEntries(BOUNDS.filter((key) => typeof source[key] === 'number').map((key) => [key, source[key]])),
  });
}

function structure(type: unknown, source: JsonSchema, convert: (inner: unknown) => JsonSchema): JsonSchema {
  if (type === 'array') {
    const tuple = asList(source.prefixItems ?? source.items);
    return { items: convert(tuple.length ? { anyOf: tuple } : source.items) };
  }
  if (type !== 'object') return {};
  const entries = Object.entries(asSchema(source.properties));
  const required = entries.map(([name]) => name).filter((name) => asList(source.required).includes(name));
  const others = source.additionalProperties;
  return defined({
    properties: entries.length ? Object.fromEntries(entries.map(([name, inner]) => [name, convert(inner)])) : undefined,
    required: required.length ? required : undefined,
    additionalProperties: typeof others === 'object' ? convert(others) : undefined,
  });
}

function both(first: JsonSchema, second: JsonSchema): JsonSchema {
  const required = [...new Set([...asList(first.required), ...asList(second.required)])];
  return defined({
    ...second,
    ...first,
    properties: (first.properties ?? second.properties) && {
      ...asSchema(second.properties),
      ...asSchema(first.properties),
    },
    required: required.length ? required : undefined,
  });
}

/** One object that admits every choice. */
function either(choices: JsonSchema[]): JsonSchema {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, schema] of choices.flatMap((choice) => Object.entries(asSchema(choice.properties)))) {
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(schema), schema));
  }
  const merged = [...forms].map(([name, kinds]) => {
    const anyOf = [...kinds.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  const required = [...forms.keys()].filter((name) => choices.every((one) => asList(one.required).includes(name)));
  return { properties: Object.fromEntries(merged), required };
}

const defined = (schema: JsonSchema): JsonSchema =>
  Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
