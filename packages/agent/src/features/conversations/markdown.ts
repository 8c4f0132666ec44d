import { type Conversation, type LoggedMessage, planOf, shownOutput, textOf, toolCallsOf } from '@tongs/foundation';
import { fenced } from '@tongs/foundation/markdown';

function sectionOf({ message, display }: LoggedMessage): string | undefined {
  switch (message.role) {
    case 'user':
      return message.typed && `## User\n\n${message.typed}`;
    case 'assistant': {
      const text = [textOf(message), ...toolCallsOf(message).map(planOf)].filter(Boolean).join('\n\n');
      return text && `## Assistant\n\n${text}`;
    }
    case 'tool': {
      const files = display?.details?.kind === 'diff' ? display.details.files : [];
      const body =
        files.flatMap((file) => file.hunks.flatMap((hunk) => hunk.lines)).join('\n') || shownOutput(message, display);
      return `### ${message.name}${message.isError ? ' (failed)' : ''}\n\n${fenced(`${display?.title ?? message.name}\n\n${body}`)}`;
    }
  }
}

/** The whole conversation, compacted parts included. */
export function toMarkdown(conversation: Conversation): string {
  const sections = Array.from(conversation.history('oldest'), sectionOf).filter(Boolean);
  return `${[`# Conversation ${conversation.id}`, ...sections].join('\n\n')}\n`;
}
