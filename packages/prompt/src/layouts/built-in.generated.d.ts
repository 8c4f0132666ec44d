// Written by the build from `templates/agents/`.
import type { LayoutFields } from './layout.ts';

type Precompiled = () => TemplateSpecification;

export const layouts: Record<'default', BuiltIn> & Record<string, BuiltIn>;
export const partials: Record<string, Precompiled>;

export interface BuiltIn extends LayoutFields {
  template: Precompiled;
  message: Precompiled;
}
