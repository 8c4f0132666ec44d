import { realpathSync, statSync } from 'node:fs';
import { type Conversation, defineTool, type RenderText, type Tasks, type Tool, ToolError } from '@tongs/foundation';
import { shellQuote } from '@tongs/foundation/text';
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
    otherNames: {
      dangerouslyDisableSandbox: 'outside_sandbox',
      with_escalated_permissions: 'outside_sandbox',
      tty: 'pty',
      yield_time_ms: null,
      max_output_tokens: null,
      prefix_rule: null,
      login: null,
      shell: null,
    },
    reshape: fromCodex,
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
        access: [{ kind: 'command', command, cwd, outsideSandbox, sealable: true }],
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

/** Codex gives a command as a list of words, and its folder apart. */
function fromCodex(given: Record<string, unknown>): Record<string, unknown> {
  const { command: asked, cwd, workdir = cwd, sandbox_permissions: permissions, ...rest } = given;
  const words = Array.isArray(asked) ? asked.map(String) : undefined;
  const isScript = words?.length === 3 && /^(\S*\/)?(ba|z)?sh -l?c$/.test(words.slice(0, 2).join(' '));
  const line = isScript
    ? words[2]
    : words?.map((word) => (/^[\w./-]+$/.test(word) ? word : shellQuote(word))).join(' ');
  const command = line ?? asked;
  if (typeof command !== 'string' || (workdir && typeof workdir !== 'string')) return given;
  return {
    ...(permissions === 'require_escalated' && { outside_sandbox: true }),
    ...rest,
    command: workdir && workdir !== '.' ? `(cd ${shellQuote(String(workdir))} && {\n${command}\n})` : command,
  };
}

/** A folder may have been deleted since, or replaced by a link to another place. */
function isStillFolder(path: string): boolean {
  try {
    return realpathSync.native(path) === path && statSync(path).isDirectory();
  } catch {
    return false;
  }
}
