import { realpathSync, statSync } from 'node:fs';
import { type Conversation, defineTool, type RenderText, type Tasks, type Tool, ToolError } from '@tongs/foundation';
import * as z from 'zod';

const input = z.object({
  command: z.string(),
  timeout: z.number().optional(),
  run_in_background: z.boolean().optional(),
  pty: z.boolean().optional(),
  outside_sandbox: z.boolean().optional(),
});

export type BashInput = z.infer<typeof input>;

export function bashTool(text: RenderText, tasks: () => Promise<Tasks>): Tool {
  const folders = new WeakMap<Conversation, string>();
  return defineTool({
    name: 'bash',
    description: text('tools/bash'),
    input,
    prepare(args, scope) {
      const { command, outside_sandbox: outsideSandbox } = args;
      if (!command.trim()) throw new ToolError('The command is empty.');
      if (command.includes('\0')) throw new ToolError("A command cannot hold a NUL character. Use printf '\\0'.");
      const { conversation } = scope;
      const remembered = folders.get(conversation);
      const cwd = remembered && isStillFolder(remembered) ? remembered : scope.cwd;
      const setCwd = (folder: string): void => void folders.set(conversation, folder);
      return {
        title: command,
        access: [{ kind: 'command', command, cwd, outsideSandbox }],
        preview: async () => ({
          kind: 'command',
          command,
          warning: outsideSandbox ? 'It runs outside the sandbox, with all your rights.' : undefined,
        }),
        async run(context) {
          const [{ runCommand }, manager] = await Promise.all([import('./run.ts'), tasks()]);
          return runCommand(args, { scope, cwd, setCwd, text, tasks: manager }, context);
        },
      };
    },
  });
}

/** A folder may have been deleted since, or replaced by a link to another place. */
function isStillFolder(path: string): boolean {
  try {
    return realpathSync.native(path) === path && statSync(path).isDirectory();
  } catch {
    return false;
  }
}
