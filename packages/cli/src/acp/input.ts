// What an editor sends, in the agent's terms.
import { fileURLToPath } from 'node:url';
import type { ContentBlock, McpServer } from '@agentclientprotocol/sdk';
import type { UserInput } from '@tongs/foundation';

const record = (pairs: { name: string; value: string }[]): Record<string, string> =>
  Object.fromEntries(pairs.map(({ name, value }) => [name, value]));

export function serversOf(servers: McpServer[]): Record<string, object> {
  return Object.fromEntries(
    servers.map((server) => [
      server.name,
      'url' in server
        ? { type: server.type, url: server.url, headers: record(server.headers) }
        : { command: server.command, args: server.args, env: record(server.env) },
    ]),
  );
}

const pathOf = (uri: string): string | undefined => (uri.startsWith('file:///') ? fileURLToPath(uri) : undefined);

/** A linked file becomes a mention. Embedded text goes in `context`, so that it never counts as the person's words. */
export function inputOf(blocks: ContentBlock[]): UserInput & { context: string[] } {
  const text = blocks
    .map(wordsOf)
    .reduce((all, next) => (/\S$/.test(all) && /^\S/.test(next) ? `${all} ${next}` : all + next), '');
  return {
    text,
    images: blocks.flatMap((block) =>
      block.type === 'image' ? { type: 'image', mediaType: block.mimeType, data: block.data } : [],
    ),
    context: blocks.flatMap((block) =>
      block.type === 'resource' && 'text' in block.resource ? `${wordsOf(block)}:\n${block.resource.text}` : [],
    ),
  };
}

function wordsOf(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource':
      return pathOf(block.resource.uri) ?? block.resource.uri;
    case 'resource_link': {
      const path = pathOf(block.uri);
      return path ? `@"${path}"` : block.uri;
    }
    default:
      return '';
  }
}

/** After one of these commands, the session's id would load another conversation than the editor shows. */
export const leavesConversation = (text: string): boolean => /^\s*\/(clear|resume|fork)(\s|$)/i.test(text);
