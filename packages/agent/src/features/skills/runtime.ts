import { type SkillPorts, skillTool } from '@tongs/core/skill-runs';
import type { SkillCatalog } from '@tongs/core/skills';
import { findReferences } from '@tongs/prompt/references';
import type { Host } from '../../host/host.ts';
import { attachMentions } from '../mentions/attach.ts';
import { commitCommand } from './commit-command.ts';
import { skillRuns } from './runs.ts';

/** The part of the feature that loads with the first use of a skill. */
export function wireSkillRuns(host: Host, catalog: SkillCatalog) {
  const { main, runner, gateway, events, lifetime, text, permissions, runTool, createThread } = host;
  const ports: SkillPorts = {
    text,
    permissions,
    addHooks: (hooks) => host.fileHooks.emit(hooks),
    runsCommands: !host.workspace.settings.disableSkillShellExecution,
    bash: (command, context) => runTool('bash', { command }, context),
    async filesNamedIn(body, except, context) {
      const from = { cwd: context.scope.cwd, userHome: host.workspace.userHome };
      const attached = findReferences(except, from).map(({ path }) => path);
      const mentions = findReferences(body, from).filter(({ path }) => !attached.includes(path));
      return (await attachMentions(mentions, context, host)).flatMap((part) => (part.type === 'text' ? part.text : []));
    },
  };
  const commit = commitCommand({
    main,
    events,
    runTool,
    logNotes: () => runner.logNotes(main),
    text,
    lifetime,
    env: host.childEnv,
    sandbox: () => host.sandbox.load(),
    findSecrets: (added) => host.secrets.foundIn(added),
    mayRead: (path, scope) => permissions.mayRead(path, scope),
    ownChanges() {
      host.refreshSecrets();
      return host.checkpoints.sessionChanges(main.sessionId);
    },
  });
  const definitions = () => host.prompter.definitions();
  const { start, preview, useForModel } = skillRuns(
    { main, runner, gateway, commit, definitions, createThread },
    ports,
  );

  return {
    start,
    preview,
    skillTool: skillTool(text('tools/skill'), catalog, useForModel),
    commitTool: commit.commitTool,
    pullRequestTool: commit.pullRequestTool,
  };
}
