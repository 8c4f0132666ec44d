// What drawing loads when it first needs it. The build makes a chunk of each library that is required here.

export const loadMarked = (): typeof import('marked') => require('marked');
export const loadHighlighter = (): typeof import('sugar-high/core') => require('sugar-high/core');
export const loadLanguages = (): typeof import('sugar-high/lang') => require('sugar-high/lang');
