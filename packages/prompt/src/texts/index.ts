import type { RenderText } from '@tongs/foundation';
import Handlebars from 'handlebars/runtime';
import texts from './texts.generated.js';

const handlebars = (Handlebars as typeof import('handlebars')).create();

export const renderText: RenderText = (name, variables = {}) => {
  const text = texts[name]?.();
  if (text === undefined) throw new Error(`There is no templates/${name}.md.`);
  return typeof text === 'string' ? text : handlebars.template(text)(variables).trim();
};
