// The package's main file also installs a global `require` hook, which a bundle has no use for.
declare module 'handlebars/dist/cjs/handlebars.js' {
  import Handlebars from 'handlebars';

  /** The documented way to change the generated code, which the package's own types leave out. */
  class JavaScriptCompiler {
    compiler: typeof JavaScriptCompiler;
    appendToBuffer(source: unknown, ...rest: unknown[]): unknown;
  }

  const full: { create(): typeof Handlebars & { JavaScriptCompiler: typeof JavaScriptCompiler } };
  export default full;
}
