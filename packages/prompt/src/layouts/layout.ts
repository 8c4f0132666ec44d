export interface RenderContext {
  values: Record<string, unknown>;
  /** The text of a document, for the `document` helper. */
  document(name: string): string;
}

export type Render = (context: RenderContext) => string;

export interface LayoutFields {
  description?: string;
  version?: string;
  propsSchema?: Record<string, unknown>;
  defaultProps?: Record<string, unknown>;
}

export interface Layout extends LayoutFields {
  /** The system prompt. */
  template: Render;
  /** The wrapper of each message from the user. */
  message?: Render;
  /** What in it cannot work as its author meant. */
  warning?: string;
}

/** A layout is checked and compiled only when it is loaded, so that a broken one spoils no other. */
export interface LayoutEntry {
  name: string;
  /** Its file, or `built-in`. */
  source: string;
  load(): Promise<Layout>;
}

/** `NAME`, `tongs/NAME` and `crewx/NAME` are one layout, in any letter case. */
export function layoutId(name: string): string {
  const bare = name.toLowerCase().replace(/^(crewx|builtin)\//, '');
  return bare.includes('/') ? bare : `tongs/${bare}`;
}
