import { addedLines, PLAIN_DIFF } from '@tongs/foundation/processes';
import type { Plumbing } from './plumbing.ts';

const MAX_OLD_TIPS = 100;

/** Throws if the new commits behind `revisions` put a known secret into a file that held it at none of `oldTips`. */
export async function refuseLeaks(
  revisions: string[],
  oldTips: string[],
  plumbing: Plumbing,
  knownIn: (text: string) => string[],
): Promise<void> {
  const text = async (args: string[], input?: string): Promise<string> =>
    Buffer.from(await plumbing.run(['-c', 'core.quotePath=false', ...args], input), 'latin1').toString();
  const log = ['log', '-p', '-U0', '--format=', '--no-show-signature', ...PLAIN_DIFF, '--stdin'];
  const patch = await text([...log, '--not', '--branches', '--tags', '--remotes'], `${revisions.join('\n')}\n`);
  for (const { path, lines } of addedLines(patch)) {
    const added = knownIn(lines.join('\n'));
    if (!added.length) continue;
    const tips = [...new Set(oldTips)].slice(0, MAX_OLD_TIPS);
    const old = tips.length ? knownIn(await text(['grep', '-h', '-e', '', ...tips, '--', path]).catch(() => '')) : [];
    const leaked = added.filter((name) => !old.includes(name));
    if (leaked.length)
      throw new Error(`a commit adds the secret ${leaked.join(', ')} to ${path}, which must stay out of git`);
  }
}
