import { type AssistantMessage, NO_TOKENS, textPart, type UserMessage } from '@tongs/foundation';
import { imagesAfter } from '../adapters/content.ts';
import { GO_ON, type Turn } from './repair.ts';

const ACKNOWLEDGED: AssistantMessage = {
  role: 'assistant',
  content: [textPart('I have the results.')],
  model: '',
  stopReason: 'end',
  usage: NO_TOKENS,
};

/** By the turn that they end with. They keep their identity, so that they are not encoded again. */
const made = new WeakMap<Turn, UserMessage | undefined>();

function once(turn: Turn, make: () => UserMessage | undefined): UserMessage | undefined {
  if (!made.has(turn)) made.set(turn, make());
  return made.get(turn);
}

/**
 * Chat templates refuse two messages of the user in a row, and one that follows a result. What the user says stays
 * out of the results, where a model must not trust it. The images of results become a message of the user.
 */
export function alternating(turns: Turn[]): Turn[] {
  const taken: Turn[] = [];
  const add = (turn: Turn): void => {
    const last = taken.at(-1);
    if (turn.role === 'user' && last?.role === 'user') {
      taken[taken.length - 1] = once(turn, () => ({
        role: 'user',
        content: [...last.content, ...turn.content],
      })) as Turn;
      return;
    }
    if (turn.role === 'user' && last?.role === 'results') taken.push(ACKNOWLEDGED);
    if (turn.role === 'assistant' && last?.role === 'assistant') taken.push(GO_ON);
    taken.push(turn);
  };
  for (const turn of turns) {
    add(turn);
    const images = turn.role === 'results' && once(turn, () => imagesAfter(turn)[0]);
    if (images) add(images);
  }
  return taken;
}
