import {
  type LoggedMessage,
  planOf,
  shownOutput,
  type ToolDetails,
  type ToolDisplay,
  type ToolMessage,
} from '@tongs/foundation';

export interface ToolBlock {
  kind: 'tool';
  title: string;
  output: string;
  isError: boolean;
  details?: ToolDetails;
  /** The person's own `!` command, whose output they ran it to see. */
  byUser?: boolean;
  /** What the sub-agent that made the call works on. */
  label?: string;
}

/** One finished thing in the transcript. Its text is still raw: drawing makes it inert. */
export type Block =
  | { kind: 'user' | 'markdown' | 'reasoning'; text: string }
  | { kind: 'notice'; level: 'info' | 'warning' | 'error'; text: string }
  /** The first line. Its `text` is the folder. */
  | { kind: 'opening'; text: string; model: string }
  | ToolBlock;

export const notice = (level: 'info' | 'warning' | 'error', text: string): Block => ({ kind: 'notice', level, text });

export function toolBlock(message: ToolMessage, display: ToolDisplay = { title: message.name }): ToolBlock {
  return { kind: 'tool', isError: message.isError, ...display, output: shownOutput(message, display) };
}

export function blocksOf({ message, display }: LoggedMessage): Block[] {
  switch (message.role) {
    case 'user':
      if (display) return [{ kind: 'tool', isError: false, byUser: true, ...display, output: display.output ?? '' }];
      return message.typed === undefined ? [] : [{ kind: 'user', text: message.typed }];
    case 'tool':
      return [toolBlock(message, display)];
    case 'assistant':
      return message.content.flatMap((part): Block[] => {
        const plan = part.type === 'tool_call' && planOf(part);
        if (plan) return [{ kind: 'markdown', text: plan }];
        if ((part.type !== 'text' && part.type !== 'reasoning') || !part.text.trim()) return [];
        return [{ kind: part.type === 'text' ? 'markdown' : 'reasoning', text: part.text }];
      });
  }
}

export const changesFiles = ({ details }: ToolBlock): boolean =>
  details?.kind === 'diff' || (details?.kind === 'command' && !!details.changed);

/** The calls at the end of a conversation that never got a result. */
export function unanswered(messages: LoggedMessage[]): number {
  const at = messages.findLastIndex(({ message }) => message.role !== 'tool');
  const last = messages[at]?.message;
  if (last?.role !== 'assistant') return 0;
  return last.content.filter(({ type }) => type === 'tool_call').length - (messages.length - 1 - at);
}
