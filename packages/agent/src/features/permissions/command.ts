import { type HookContext, UserError } from '@tongs/foundation';
import type { Rulebook } from '@tongs/foundation/permissions';
import type { Workspace } from '@tongs/foundation/settings';
import { forgetTrust } from '@tongs/foundation/trust';

type Project = Pick<Workspace, 'database' | 'tree' | 'trusted'>;

const code = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);

/** `/permissions`: lists every rule with its source, and takes back approvals. */
export async function permissionsCommand(
  args: string,
  rulebook: Rulebook,
  project: Project,
  { scope, signal }: HookContext,
): Promise<string> {
  const [, verb, target = ''] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  if (!verb) return listing(rulebook, project, scope.mode);
  if (verb !== 'revoke') throw new UserError('Use /permissions, or /permissions revoke with a rule, `all` or `trust`.');
  if (target === 'trust') {
    forgetTrust(project);
    return 'Forgot your answer on trusting this project. The next start asks again.';
  }

  const revocable = rulebook.all().filter((rule) => rulebook.isRevocable(rule));
  const choices = revocable.map(({ text, source }) => ({ value: text, label: text, detail: source }));
  const chosen =
    target ||
    (choices.length
      ? await scope.ask({ kind: 'choice', title: 'Revoke which?', choices, filterable: true }, signal)
      : undefined);
  const revoked = revocable.filter(({ text }) => chosen === 'all' || text === chosen);
  for (const { text } of revoked) rulebook.revoke(text);
  if (revoked.length) return `Revoked ${revoked.map(({ text }) => code(text)).join(', ')}.`;
  if (!chosen || chosen === 'all') return 'Nothing was revoked.';
  const written = rulebook.all().find(({ text }) => text === chosen);
  throw new UserError(
    written
      ? `${chosen} comes from ${written.source}. Remove it there.`
      : `There is no rule ${chosen}. /permissions lists them.`,
  );
}

function listing(rulebook: Rulebook, { trusted }: Project, mode: string): string {
  const rules = rulebook.all();
  const lines = ['deny', 'ask', 'allow'].flatMap((wanted) =>
    rules
      .filter(({ effect }) => effect === wanted)
      .map(({ effect, text, source }) => `- ${effect} ${code(text)} (${source})`),
  );
  return [
    `Mode: ${mode}. ${trusted ? 'The project is trusted.' : 'The project supplies only instructions and restrictions.'}`,
    [...new Set(lines)].join('\n') || 'There are no rules or approvals.',
    ...(rules.some((rule) => rulebook.isRevocable(rule)) ? ['`/permissions revoke` takes an approval back.'] : []),
  ].join('\n\n');
}
