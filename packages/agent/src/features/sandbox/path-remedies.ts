import { statSync } from 'node:fs';
import type { AgentScope, CommandSpec, Permissions, RenderText, Verdict } from '@tongs/foundation';
import { isInside, mayHoldLogin, shownPath } from '@tongs/foundation/paths';
import { shellQuote } from '@tongs/foundation/text';
import type { Blocked } from '@tongs/task/sandbox';

interface Ports {
  permissions: Pick<Permissions, 'judge' | 'grant'>;
  text: RenderText;
  /** Whether a command may ask to run outside. */
  mayLeave: boolean;
}

/** Words what would help with a path that the sandbox kept from a command. For one that is merely hidden, it asks. */
export function pathRemedies({ permissions, text, mayLeave }: Ports) {
  const raised = new Set<string>();

  async function ask(
    scope: AgentScope,
    spec: CommandSpec,
    { offer, reason }: Verdict,
    path: string,
    signal: AbortSignal,
  ) {
    const rules = offer?.rules ?? [];
    if (raised.has(rules.join())) return undefined;
    raised.add(rules.join());
    if (!scope.attended) {
      const advice = `The sandbox hid ${path} from a command. To show it, pass --allowedTools ${shellQuote(rules.join())}`;
      return void scope.emit({ type: 'notice', level: 'warning', text: advice });
    }
    const answer = await scope.ask(
      {
        kind: 'permission',
        callId: spec.callId ?? '',
        tool: 'read',
        title: `Allow ${offer?.label} in the sandbox`,
        risk: 'caution',
        reason: `A command looked for it there. ${reason}`,
        offer: offer?.label,
      },
      signal,
    );
    if (answer && answer.decision !== 'deny') {
      permissions.grant(rules, answer.decision === 'once' ? 'request' : answer.decision);
      raised.delete(rules.join());
    }
    return answer;
  }

  return async (
    { path, writing, secret, foreign, byGit }: Blocked,
    spec: CommandSpec,
    signal: AbortSignal,
  ): Promise<string> => {
    const { scope, tree, cwd } = spec;
    const access = [{ kind: writing ? 'write' : 'read', path } as const];
    const verdict = await permissions.judge(
      { tool: writing ? 'write' : 'read', input: {}, access },
      { tree, cwd, mode: 'auto', definition: scope?.definition, parent: scope?.parent },
    );
    const byRule = /^(?:deny|ask) rule/.test(verdict.source) && verdict.source;
    const isSocket = statSync(path, { throwIfNoEntry: false })?.isSocket();
    const mayBeShown = !writing && !byRule && !secret && !isSocket && !!verdict.offer?.label;
    const answer = mayBeShown && scope ? await ask(scope, spec, verdict, path, signal) : undefined;
    const denied = answer?.decision === 'deny' || verdict.decision === 'deny';
    return text('reminders/sandbox-blocked', {
      path: shownPath(cwd, path),
      writing,
      secret,
      foreign,
      byGit,
      byRule,
      isCopy: secret && !byRule && mayHoldLogin(path) && isInside(path, tree.root),
      planning: writing && scope?.mode === 'plan',
      onlyReads: spec.readOnly && !foreign && verdict.decision === 'allow',
      shown: !denied && !writing && !isSocket && (!!answer || (verdict.decision === 'allow' && !secret)),
      denied,
      said: answer?.decision === 'deny' && answer.note,
      rule: !byRule && !writing && !isSocket && verdict.offer?.rules.join(),
      mayLeave: mayLeave && scope?.attended && !mayBeShown,
    }).trim();
  };
}
