import { circumstances } from '../hooks/circumstances.ts';
import { turnLimit } from '../hooks/turn-limit.ts';
import type { Feature } from './host.ts';

/** The hooks that keep a run on course. */
export const conduct: Feature = ({ text, options }) => ({ hooks: [turnLimit(options.maxTurns), circumstances(text)] });
