import { join } from 'node:path';
import { type AgentScope, defineTool, messageOf, type PreparedCall, type Tool, ToolError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { readableEntries } from '@tongs/foundation/paths';
import { addedLines, findProgram, git, PLAIN_DIFF, runProgram } from '@tongs/foundation/processes';
import { shellQuote } from '@tongs/foundation/text';
import * as z from 'zod';
import { gatherBriefing } from './briefing.ts';
import { destinationOf, requireFreeBranch } from './destination.ts';
import { refuseSecrets, secretsAmong, withDraft } from './draft.ts';
import { makeCommit } from './make.ts';
import { describePlan, Proposal } from './overview.ts';
import { planCommit, requireUnchanged } from './plan.ts';
import { type CommitPorts, openRepository } from './ports.ts';
import { messageInput } from './tool.ts';

const MAX_LISTED_COMMITS = 10;
const MAX_TEMPLATE_CHARACTERS = 4000;

const input = z.object({
  title: z.string().trim().min(1).max(256),
  body: z.string().trim().max(60_000).default(''),
  message: messageInput.optional(),
  branch: z.string().trim().optional(),
});

/** All that a pull request needs, or the reason why there can be none. Nothing is changed or contacted. */
async function survey(scope: AgentScope, ports: CommitPorts, signal: AbortSignal) {
  const { all, base, draft } = ports.typedFlags() ?? {};
  const repository = await openRepository(scope, ports, signal);
  const gh = findProgram('gh', ports.env);
  if (!gh) throw new ToolError("A pull request needs GitHub's command line. Install `gh`, and run `gh auth login`.");
  const destination = await destinationOf(repository, base, signal);
  const own = await ports.ownChanges();
  const replan = (stop: AbortSignal) => planCommit(repository, { all }, own, stop);
  const plan = await replan(signal);
  if (!plan.files.length && !destination.commits.length) {
    throw new ToolError(
      `Nothing to propose: there is no commit since ${destination.base}, and this conversation has no uncommitted change.`,
    );
  }
  const unpushed = await repository.git(['log', '-p', '-U0', ...PLAIN_DIFF, 'HEAD', '--not', '--remotes'], signal);
  const texts = addedLines(unpushed).map(({ path, lines }) => ({ path, text: lines.join('\n') }));
  const found = secretsAmong(texts, ports.findSecrets);
  if (found) {
    throw new ToolError(
      `Nothing was pushed: an earlier commit adds what looks like a secret to ${found}. If it is no secret, the user can run \`git push\` themselves.`,
    );
  }
  return { repository, gh, destination, plan, replan, isDraft: draft };
}

export async function briefPullRequest(scope: AgentScope, ports: CommitPorts, signal: AbortSignal): Promise<string> {
  const { repository, destination, plan } = await survey(scope, ports, signal);
  const mayRead = (path: string): boolean => ports.mayRead(path, scope);
  const briefing = await withDraft(repository, plan.files, { signal }, async (draft) => {
    await refuseSecrets(draft, ports.findSecrets, signal);
    return gatherBriefing(draft, destination, mayRead, signal);
  });
  const template = ['.github', '', 'docs']
    .map((folder) => join(repository.top, folder))
    .flatMap((folder) => readableEntries(folder).flatMap((entry) => (entry.isFile() ? join(folder, entry.name) : [])))
    .find((path) => /\/pull_request_template\.(?:md|txt)$/i.test(path) && mayRead(path));
  return [
    ports.text('reminders/pull-request', {
      ...destination,
      commits: destination.commits.slice(0, 50).join('\n'),
      template: template && readTextFile(template)?.slice(0, MAX_TEMPLATE_CHARACTERS),
    }),
    ports.text('reminders/commit-changes', { overview: describePlan(plan), ...briefing }),
  ].join('\n\n');
}

export const pullRequestTool = (ports: CommitPorts): Tool =>
  defineTool({
    name: 'pull_request',
    description: ports.text('tools/pull_request'),
    input,
    prepare: (asked, scope) => prepare(asked, scope, ports),
  });

async function prepare(asked: z.infer<typeof input>, scope: AgentScope, ports: CommitPorts): Promise<PreparedCall> {
  const { lifetime, env, findSecrets } = ports;
  const { repository, gh, destination, plan, replan, isDraft } = await survey(scope, ports, lifetime);
  const { remote, base, commits } = destination;
  const isNew = !destination.branch;
  const branch = destination.branch ?? (await requireFreeBranch(repository, asked.branch, remote, lifetime));
  const head = await repository.head(lifetime);

  const more = commits.length > MAX_LISTED_COMMITS ? [`and ${commits.length - MAX_LISTED_COMMITS} more`] : [];
  const notes = [
    `Pushes ${isNew ? 'the new branch ' : ''}${branch} to ${remote}, and opens a ${isDraft ? 'draft ' : ''}pull request into ${base}.`,
    ...(commits.length ? [`With the commits: ${[...commits.slice(0, MAX_LISTED_COMMITS), ...more].join('; ')}`] : []),
    ...(plan.files.length && asked.message ? [`The files are committed as: ${asked.message}`] : []),
  ];
  const check = () =>
    withDraft(repository, plan.files, { signal: lifetime }, (draft) => refuseSecrets(draft, findSecrets, lifetime));
  const proposal = new Proposal(plan, `${asked.title}\n\n${asked.body}`.trim(), check, notes);
  const word = (text: string): string => (/^[\w./-]+$/.test(text) ? text : shellQuote(text));
  const command = [
    ...(isNew ? [`git switch -c ${word(branch)}`] : []),
    ...(plan.files.length ? ['git commit'] : []),
    `git push -u ${word(remote)} ${word(branch)}`,
    `gh pr create --base ${word(base)}`,
  ].join(' && ');
  const title = `Pull request: ${asked.title}`;

  return {
    title,
    access: [{ kind: 'command', command, cwd: scope.cwd }],
    preview: () => proposal.preview(),
    async run(context) {
      const { signal } = context;
      const call = { tool: 'pull_request', title, typed: !!ports.typedFlags() };
      const { files, message, remarks } = await proposal.settle(call, scope, context);
      const [, subject = '', body = ''] = /^([^\n]*?)\s*(?:\n\s*(.*))?$/s.exec(message) ?? [];
      if (findSecrets(message).length) throw new ToolError('Nothing was pushed: the description holds a secret.');
      if (!files.length && !commits.length) throw new ToolError('Nothing was pushed: the user left out every file.');
      requireUnchanged(plan, await replan(signal));
      if ((await repository.head(signal)) !== head) throw new ToolError('HEAD moved in the meantime. Try again.');

      const asUser = { cwd: repository.top, env, signal, forUser: true };
      const done: string[] = [];
      try {
        if (isNew) await git(['switch', '--quiet', '--no-track', '-c', branch], asUser);
        if (isNew) done.push(`Switched to the new branch ${branch}`);
        if (files.length)
          done.push(await makeCommit(repository, { files, message: asked.message ?? subject }, scope, context, ports));
        await git(['push', '--set-upstream', '--', remote, `refs/heads/${branch}:refs/heads/${branch}`], asUser);
        done.push(`Pushed ${branch} to ${remote}`);
        const flags = [`--base=${base}`, `--title=${subject}`, '--body-file=-', ...(isDraft ? ['--draft'] : [])];
        const { code, stdout, stderr } = await runProgram(gh, ['pr', 'create', ...flags], { ...asUser, input: body });
        const existing = /already exists:\s*(\S+)/.exec(stderr)?.[1];
        if (code !== 0 && !existing) throw new ToolError(`gh failed: ${(stderr || stdout).trim()}`);
        done.unshift(existing ? `Its pull request was open already: ${existing}` : `Opened ${stdout.trim()}`);
      } catch (error) {
        throw new ToolError([...done, `No pull request was opened. ${messageOf(error)}`].join('\n'));
      }
      ports.onDone('pull_request');
      return { text: [...done, ...remarks].join('\n') };
    },
  };
}
