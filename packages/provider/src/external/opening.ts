import { type ContentPart, type Delegation, textPart } from '@tongs/foundation';

/** For an agent whose system prompt is out of reach: a new session's first message starts with the instructions. */
export const promptWithInstructions = (job: Delegation, continuing: boolean): ContentPart[] => [
  ...(!continuing && job.instructions ? [textPart(job.instructions)] : []),
  ...job.prompt(continuing),
];
