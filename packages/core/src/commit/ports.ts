import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type AgentScope, type RenderText, ToolError } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { gitSettings } from '@tongs/foundation/processes';
import type { CommitFlags, PullRequestFlags } from './flags.ts';
import type { MakePorts } from './make.ts';
import type { OwnChanges } from './ownership.ts';
import { Repository } from './repository.ts';

export interface CommitPorts extends MakePorts {
  env: NodeJS.ProcessEnv;
  text: RenderText;
  mayRead(path: string, scope: AgentScope): boolean;
  /** The flags of the `/commit` or `/pr` that is being served. They outrank the model's. */
  typedFlags(): (CommitFlags & PullRequestFlags) | undefined;
  /** Not while a call runs: it holds the checkpoints, and this would wait for it. */
  ownChanges(): Promise<OwnChanges>;
  /** The commit, or the pull request, exists. */
  onDone(tool: string): void;
  lifetime: AbortSignal;
}

/** Git reads changed files through their filters, before anybody is asked and outside the sandbox. */
export async function openRepository(scope: AgentScope, ports: CommitPorts, signal: AbortSignal): Promise<Repository> {
  const repository = await Repository.around(scope.cwd, ports.env, signal);
  if (ports.typedFlags() || scope.mode !== 'auto') return repository;
  const { top, env } = repository;
  const isProjectFile = (word: string): boolean =>
    /\w/.test(word) && isInside(resolve(top, word), top) && existsSync(resolve(top, word));
  const filter = (await gitSettings({ cwd: top, env, signal })).find(
    ({ key, value = '' }) =>
      /^filter\.(?!lfs\.).*\.(?:clean|process)$/.test(key) && value.split(/[\s"']/).some(isProjectFile),
  );
  if (filter) throw new ToolError(`${filter.key} runs a file of the project, so use \`git commit\` through bash.`);
  return repository;
}
