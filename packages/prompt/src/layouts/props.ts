import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import type { LayoutFields } from './layout.ts';
import { type PropSchema, type PropsSchema, propsSchema } from './prop-schema.ts';

type Props = Record<string, unknown>;

/** A `strict` schema finds the faults. A `lenient` one puts the default in the place of each. */
type Mode = 'strict' | 'lenient';

export function checkProps(
  given: Props,
  { propsSchema: declared, defaultProps = {} }: LayoutFields,
): { props: Props; problems: { path: string; reason: string }[] } {
  const values = { ...defaultProps, ...given };
  const schema = Object.fromEntries(
    Object.entries(propsSchema.parse(declared)).map(([name, prop]) => [
      name,
      { ...prop, defaultValue: defaultProps[name] ?? prop.defaultValue },
    ]),
  );
  const issues = objectOf(schema, 'strict').safeParse(values, { error: reasonFor }).error?.issues ?? [];
  const known = Object.keys({ ...schema, ...defaultProps });
  const problems = [
    ...issues.map(({ path, message }) => ({ path: toDotPath(path), reason: message })),
    ...Object.keys(given)
      .filter((name) => !known.includes(name))
      .map((path) => ({ path, reason: `No such prop. The props are ${known.join(', ')}` })),
  ];
  return { props: objectOf(schema, 'lenient').parse(values), problems };
}

function objectOf(shape: PropsSchema, mode: Mode): z.ZodType<Props> {
  return z.looseObject(Object.fromEntries(Object.entries(shape).map(([name, prop]) => [name, field(prop, mode)])));
}

function field(prop: PropSchema, mode: Mode): z.ZodType {
  const value = checked(prop, mode);
  const given = prop.defaultValue ?? undefined;
  const fallback = mode === 'lenient' ? (given ?? nestedDefaults(prop)) : given;
  const filled = z.preprocess((input) => input ?? fallback, prop.isRequired ? value : value.optional());
  // `prefault` makes zod check a key that is absent, too.
  return (mode === 'lenient' ? filled.catch(fallback) : filled).prefault(null);
}

function nestedDefaults({ type, shape = {} }: PropSchema): Props | undefined {
  const defaults = Object.entries(type === 'shape' ? shape : {})
    .map(([name, prop]) => [name, prop.defaultValue ?? nestedDefaults(prop)])
    .filter(([, value]) => value !== undefined);
  return defaults.length ? Object.fromEntries(defaults) : undefined;
}

function checked(prop: PropSchema, mode: Mode): z.ZodType {
  const { oneOf } = prop;
  const typed = typeOf(prop, mode);
  return oneOf ? typed.refine((value) => oneOf.includes(value), `Must be one of: ${oneOf.join(', ')}`) : typed;
}

function typeOf(prop: PropSchema, mode: Mode): z.ZodType {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = prop;
  switch (prop.type) {
    case 'string':
      return z.string().min(min).max(max);
    case 'number':
      return z.number().min(min).max(max);
    case 'bool':
      return z.boolean();
    case 'array':
    case 'arrayOf':
      return z.array(itemOf(prop, mode)).min(min).max(max);
    case 'object':
    case 'shape':
      return objectOf(prop.shape ?? {}, mode);
    case 'oneOfType': {
      // A lenient shape would match any object, and so hide the choices after it.
      const { types = [] } = prop;
      const error = `Expected ${types.map(({ type }) => type).join(' or ')}`;
      return z.union(
        types.map((choice) => checked(choice, 'strict')),
        { error },
      );
    }
  }
}

function itemOf({ itemType, itemOneOf, shape }: PropSchema, mode: Mode): z.ZodType {
  if (itemType) return checked({ shape, oneOf: itemOneOf, ...itemType }, mode);
  return itemOneOf ? z.literal(itemOneOf as z.core.util.Literal[]) : z.unknown();
}

function reasonFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'Required prop is missing';
  const size = typeof issue.input === 'number' ? 'Must be' : 'Its length must be';
  switch (issue.code) {
    case 'invalid_type':
      return `Expected ${issue.expected}, got ${Array.isArray(issue.input) ? 'array' : typeof issue.input}`;
    case 'invalid_value':
      return `Must be one of: ${issue.values.join(', ')}`;
    case 'too_small':
      return `${size} >= ${issue.minimum}`;
    case 'too_big':
      return `${size} <= ${issue.maximum}`;
    default:
      return undefined;
  }
}
