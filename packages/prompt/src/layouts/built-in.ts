import { type BuiltIn, layouts } from './built-in.generated.js';
import { type Layout, type LayoutEntry, layoutId, type Render } from './layout.ts';
import { rendererOf, revive } from './renderer.ts';

function load({ template, message, ...fields }: BuiltIn): Layout & { message: Render } {
  return { ...fields, template: rendererOf(revive(template())), message: rendererOf(revive(message())) };
}

export const defaultLayout = load(layouts.default);

export const builtInLayouts: LayoutEntry[] = Object.entries(layouts).map(([name, layout]) => ({
  name: layoutId(name),
  source: 'built-in',
  load: async () => load(layout),
}));
