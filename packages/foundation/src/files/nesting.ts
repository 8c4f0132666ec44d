/** Code that walks outside data recurses, so deeper data is refused where it comes in. */
const MAX_NESTING = 100;

export const TOO_DEEP = `nested deeper than the limit of ${MAX_NESTING} levels`;

/** Whether objects and arrays nest past the limit, as those in a cycle do. */
export function nestsTooDeep(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsTooDeep(inner, levels - 1));
}
