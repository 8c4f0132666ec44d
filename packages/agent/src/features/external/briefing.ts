import {
  type ContentPart,
  type Conversation,
  type Message,
  type RenderText,
  textOf,
  textPart,
  toolCallsOf,
} from '@tongs/foundation';
import { truncated } from '@tongs/foundation/text';

const STORY_CHARACTERS = 100_000;
const STEP_CHARACTERS = 1000;

/** What an external agent is sent: all that was logged after entry `seen`, without the layout's wrapper. */
export function briefing(conversation: Conversation, seen: number, text: RenderText): ContentPart[] {
  const news: ContentPart[] = [];
  const story: { role: string; words: string }[] = [];
  let room = STORY_CHARACTERS;
  for (const { id, message } of conversation.history('newest')) {
    if (id <= seen || room <= 0) break;
    if (message.role === 'user' && !story.length) news.unshift(...unwrapped(message));
    else {
      const words = truncated(retold(message), room);
      story.unshift({ role: message.role, words });
      room -= words.length;
    }
  }
  return story.length ? [textPart(text('reminders/story-so-far', { story })), ...news] : news;
}

/** The first part of a typed message is the wrapped one. */
const unwrapped = ({ typed, content }: Extract<Message, { role: 'user' }>): ContentPart[] =>
  typed === undefined ? content : [...(typed.trim() ? [textPart(typed)] : []), ...content.slice(1)];

function retold(message: Message): string {
  if (message.role === 'user') return textOf({ ...message, content: unwrapped(message) });
  if (message.role === 'tool') return textOf(message).slice(0, STEP_CHARACTERS);
  const calls = toolCallsOf(message).map(
    ({ name, input }) => `${name} ${JSON.stringify(input).slice(0, STEP_CHARACTERS)}`,
  );
  return [textOf(message), ...calls].join('\n').trim();
}
