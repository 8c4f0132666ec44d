// What a tool's arguments need of zod. All of it would slow every start of tongs, which shares the code.
export type { infer, ZodType } from 'zod';
export {
  array,
  boolean,
  discriminatedUnion,
  enum,
  int,
  literal,
  looseObject,
  number,
  object,
  record,
  strictObject,
  string,
  union,
  unknown,
} from 'zod';
