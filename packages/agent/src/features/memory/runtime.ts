import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { unifiedDiff } from '@tongs/core/diff';
import { editByHand, prepareRemember } from '@tongs/core/memory';
import {
  type AgentScope,
  defineTool,
  type HookContext,
  type SlashResult,
  type ToolDetails,
  ToolError,
  textOf,
  UserError,
} from '@tongs/foundation';
import { fenced } from '@tongs/foundation/markdown';
import { isInside, realPath, shownPath } from '@tongs/foundation/paths';
import { instructionPaths, rootInstructionPaths } from '@tongs/prompt/instructions';
import * as z from 'zod';
import type { Host } from '../../host/host.ts';

const diffOf = (shown: ToolDetails | undefined): string =>
  shown?.kind === 'diff' ? fenced(shown.files.map((file) => unifiedDiff(file)).join('\n'), 'diff') : '';

export function wireMemory({ workspace, text, secrets, runTool }: Host) {
  const { home, userHome } = workspace;
  const ports = { text, secrets, userHome };
  const isFile = (path: string): boolean => /\.md$/i.test(path);

  /** A clone could link its file to one elsewhere. */
  const projectFiles = ({ tree: { root } }: AgentScope): string[] =>
    rootInstructionPaths(root).filter((path) => isFile(path) && isInside(realPath(path), root));

  function fileFor(whose: 'project' | 'user', scope: AgentScope): string {
    if (whose === 'user') return join(home, 'AGENTS.md');
    const path = projectFiles(scope).find((own) => !/\.local\.md$/i.test(own)) ?? join(scope.tree.root, 'AGENTS.md');
    if (!isInside(realPath(path), scope.tree.root)) throw new ToolError(`${path} is a link out of the project.`);
    return path;
  }

  const tool = defineTool({
    name: 'remember',
    description: text('tools/remember'),
    input: z.object({ text: z.string(), for: z.enum(['project', 'user']).optional() }),
    otherNames: { scope: 'for', fact: 'text', content: 'text' },
    edits: true,
    prepare: (input, scope) => prepareRemember(fileFor(input.for ?? 'project', scope), input.text, scope, ports),
  });

  async function chooseFile(words: string, { scope, signal }: HookContext): Promise<string | undefined> {
    const choices = [
      { value: 'project', label: 'This project', detail: shownPath(scope.cwd, fileFor('project', scope)) },
      { value: 'user', label: 'All your projects', detail: fileFor('user', scope) },
    ];
    const body = fenced(`+ ${words}`, 'diff');
    return scope.ask({ kind: 'choice', title: 'Remember this for', body, choices }, signal);
  }

  async function remember(words: string, context: HookContext): Promise<SlashResult> {
    if (!words.trim()) throw new UserError('Say what to remember, as in /remember Run the tests with pnpm.');
    const whose = context.scope.attended ? await chooseFile(words, context) : 'user';
    if (!whose) return { output: 'Nothing was added.' };
    const input = { text: words, for: whose };
    const result = await runTool('remember', input, { ...context, byUser: true, quiet: true });
    if (result.isError) throw new UserError(textOf(result));
    return { output: `${textOf(result)}\n\n${diffOf(result.display.details)}` };
  }

  async function open(context: HookContext): Promise<SlashResult> {
    const { scope, signal } = context;
    const own = [
      fileFor('user', scope),
      ...[join(home, 'CLAUDE.md')].filter(existsSync),
      ...instructionPaths(userHome),
    ];
    const paths = [...new Set([fileFor('project', scope), ...projectFiles(scope), ...own.filter(isFile)])];
    const choices = paths.map((value) => ({
      value,
      label: shownPath(scope.cwd, value),
      detail: `${own.includes(value) ? 'all your projects' : 'this project'}${existsSync(value) ? '' : ', new'}`,
    }));
    if (!scope.attended) return { output: choices.map(({ label, detail }) => `- \`${label}\` (${detail})`).join('\n') };
    const path = await scope.ask({ kind: 'choice', title: 'Open an instruction file', choices }, signal);
    if (!path || !paths.includes(path)) return undefined;
    const saved = await editByHand(path, context, ports).catch((error) => {
      throw error instanceof ToolError ? new UserError(error.message) : error;
    });
    return { output: saved ? 'Saved. It applies from your next message.' : 'Nothing changed.' };
  }

  return { tool, remember, open };
}
