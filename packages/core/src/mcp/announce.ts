import type { AgentHook, AgentScope, HookContext, RenderText } from '@tongs/foundation';
import { digest } from '@tongs/foundation/cache';
import { shortened } from '@tongs/foundation/text';
import type { McpServer } from './server.ts';

const STATE = 'mcp-announced';
/** In characters, shared among the servers. */
const NAMES_BUDGET = 1200;
const INSTRUCTIONS_BUDGET = 1600;

/**
 * Tells the model, once, of a server's instructions and of its tools that the prefix lacks. A message can
 * do that whenever the server connects, and leaves the cached prefix alone.
 */
export function announcements(
  servers: Map<string, McpServer>,
  usableTools: (scope: AgentScope) => string[],
  text: RenderText,
): AgentHook {
  const announce = (_: unknown, { scope }: HookContext): undefined => {
    const { conversation } = scope;
    const told = { ...conversation.state<Record<string, string>>(STATE) };
    const usable = usableTools(scope);
    const listed = new Set(conversation.prefix?.tools.map(({ name }) => name));
    for (const [prefix, { entry, catalog }] of servers) {
      const tools = usable.filter((name) => name.startsWith(prefix)).sort();
      if (!tools.length) continue;
      const unlisted = tools.filter((name) => !listed.has(name)).map((name) => name.slice(prefix.length));
      const news = {
        server: entry.name,
        prefix,
        count: unlisted.length,
        names: shortened(unlisted.join(', '), NAMES_BUDGET / servers.size),
        instructions: shortened(catalog?.instructions?.trim() ?? '', INSTRUCTIONS_BUDGET / servers.size),
      };
      if (!news.count && !news.instructions) continue;
      const version = digest(`${unlisted} ${catalog?.instructions}`).slice(0, 12);
      if (told[prefix] === version) continue;
      told[prefix] = version;
      conversation.setState(STATE, { ...told });
      scope.note(text('reminders/mcp-server', news).trim());
    }
  };
  return {
    name: 'mcp-announcements',
    beforeTurn: announce,
    afterCompact(summary, context) {
      context.scope.conversation.setState(STATE, undefined);
      return announce(summary, context);
    },
  };
}
