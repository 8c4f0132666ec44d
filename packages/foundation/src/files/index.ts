export { readJsonArgument } from './argument.ts';
export { writeAtomically } from './atomic.ts';
export { declaredEncoding, decode, type Encoding, encode, PLAIN_UTF8 } from './encoding.ts';
export { forgetLastStat, installedPath } from './installed.ts';
export { nestsTooDeep, TOO_DEEP } from './nesting.ts';
export { isRecord, listFolder, readJsonFile, readJsonFileToChange, readTextFile } from './read.ts';
export { newSpillPath, spillFolder, spillsNamedIn } from './spill.ts';
