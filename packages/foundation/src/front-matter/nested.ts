import { parse } from 'yaml';

/** `raw` is all that follows a field's colon. */
export const parseNested = (raw: string): unknown => parse(`field:${raw}`).field;
