export { defaultLayout } from './built-in.ts';
export { findLayouts, selectLayout } from './catalogue.ts';
export { type Layout, type LayoutEntry, layoutId, type RenderContext } from './layout.ts';
