import { defineTool, type Tool, ToolError } from '@tongs/foundation';
import * as z from 'zod';
import { locate } from '../files/location.ts';
import { Inquiry } from './inquiry.ts';
import type { ServerPool } from './pool.ts';
import type { WatcherPorts } from './watcher.ts';

export function lspTool(ports: WatcherPorts & { pool: ServerPool; userHome: string }): Tool {
  return defineTool({
    name: 'lsp',
    description: ports.text('tools/lsp'),
    input: z.object({
      operation: z.enum(['definition', 'references', 'hover', 'symbols']),
      symbol: z.string().optional(),
      file_path: z.string().optional(),
      line: z.int().min(1).optional(),
    }),
    prepare({ operation, symbol = '', file_path, line }, scope) {
      const file = file_path ? locate(file_path, scope, ports.userHome) : undefined;
      if (!/[\p{L}\p{N}_$]/u.test(symbol) && !(operation === 'symbols' && file))
        throw new ToolError('Give the name to look up as symbol.');
      return {
        title: `Look up ${operation}: ${[symbol, file?.name].filter(Boolean).join(' in ')}`,
        access: [{ kind: 'read', path: file?.path ?? scope.cwd }],
        run: async ({ signal }) => ({
          text: await new Inquiry(ports, scope, signal)[operation]({ symbol, file, line }),
        }),
      };
    },
  });
}
