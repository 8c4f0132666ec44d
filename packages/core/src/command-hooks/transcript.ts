import { appendFileSync, rmSync } from 'node:fs';
import { type Conversation, claudeToolName, type Message, textOf } from '@tongs/foundation';
import { newSpillPath } from '@tongs/foundation/files';

/** Hooks read the conversation from a file of JSON lines. These files last as long as the agent. */
export class Transcripts {
  readonly #home: string;
  readonly #files = new Map<string, { path: string; lastId: number }>();

  constructor(home: string) {
    this.#home = home;
  }

  /** Appends what is new. */
  pathOf(conversation: Conversation): string {
    const file = this.#files.get(conversation.id) ?? { path: newSpillPath(this.#home), lastId: 0 };
    this.#files.set(conversation.id, file);
    const { lastId } = file;
    const lines: string[] = [];
    for (const { id, message } of conversation.history('newest')) {
      if (id <= lastId) break;
      file.lastId = Math.max(file.lastId, id);
      const shaped = inClaudeShape(message);
      lines.push(`${JSON.stringify({ type: shaped.role, sessionId: conversation.id, message: shaped })}\n`);
    }
    appendFileSync(file.path, lines.reverse().join(''), { mode: 0o600 });
    return file.path;
  }

  remove(): void {
    for (const { path } of this.#files.values()) rmSync(path, { force: true });
  }
}

function inClaudeShape(message: Message): { role: string; content: unknown } {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: message.typed ?? textOf(message) };
    case 'tool': {
      const { callId: tool_use_id, isError: is_error } = message;
      return { role: 'user', content: [{ type: 'tool_result', tool_use_id, is_error, content: textOf(message) }] };
    }
    case 'assistant': {
      const content = message.content.flatMap((part): object[] => {
        if (part.type === 'text') return [{ type: 'text', text: part.text }];
        if (part.type !== 'tool_call') return [];
        return [{ type: 'tool_use', id: part.id, name: claudeToolName(part.name), input: part.input }];
      });
      return { role: 'assistant', content };
    }
  }
}
