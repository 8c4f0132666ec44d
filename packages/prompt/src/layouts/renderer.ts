import Runtime from 'handlebars/runtime';
import { partials } from './built-in.generated.js';
import type { Render } from './layout.ts';

const handlebars = (Runtime as typeof import('handlebars')).create();

/** As in `{{#if}}`, an empty list is false. */
const isTrue = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** Handlebars passes its options after a helper's own arguments. */
const HELPERS: Record<string, (...values: unknown[]) => unknown> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => Number(a) < Number(b),
  gt: (a, b) => Number(a) > Number(b),
  not: (value) => !isTrue(value),
  and: (...values) => values.slice(0, -1).every(isTrue),
  or: (...values) => values.slice(0, -1).some(isTrue),
  join: (list, separator) => [list].flat().join(typeof separator === 'string' ? separator : ', '),
  json: (value) => JSON.stringify(value),
};

export const HELPER_NAMES = ['if', 'unless', 'each', 'with', 'lookup', 'document', ...Object.keys(HELPERS)];

for (const [name, partial] of Object.entries(partials))
  handlebars.registerPartial(name, handlebars.template(partial()));

export const revive = (precompiled: TemplateSpecification): HandlebarsTemplateDelegate =>
  handlebars.template(precompiled);

/** A template sees its context's own properties, the helpers above and the built-in partials, and nothing else. */
export function rendererOf(template: HandlebarsTemplateDelegate): Render {
  return ({ values, document }) =>
    template(values, {
      helpers: { ...HELPERS, document },
      partials: handlebars.partials,
      allowProtoPropertiesByDefault: false,
      allowProtoMethodsByDefault: false,
    });
}
