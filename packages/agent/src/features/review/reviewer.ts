// One agent looks for faults. Another, which has not seen its reasoning, tries to refute each.
import type { AgentDefinition, ChangedFile, Finding } from '@tongs/foundation';
import * as z from 'zod';
import type { Crew } from '../plans/crew.ts';
import { Submitter } from '../plans/submission.ts';

const ROLE = {
  layout: { id: 'minimal' },
  permissionMode: 'plan',
  readOnly: true,
  tools: ['read', 'grep', 'glob', 'bash'],
} satisfies Partial<AgentDefinition>;

const words = z.string().trim().min(1);
const findingsSchema = z.object({
  findings: z.array(z.object({ path: words, line: z.int().min(1), problem: words, failure: words })).max(30),
});
const verdictsSchema = z.object({
  verdicts: z.array(z.object({ number: z.int(), reason: words, holds: z.boolean() })),
});

export interface Subject {
  files: ChangedFile[];
  /** How many characters of diff a request may hold. */
  room: number;
  /** The file's lines as it is now. Absent if only its diff is at hand. */
  lineCount?(path: string): number;
  /** What the person wants looked at. */
  focus?: string;
  /** A pull request's description. */
  about?: string;
  /** The folder that the paths start from, if it is not where the agent works. */
  root?: string;
}

function numbered({ path, change, hunks, note }: ChangedFile): string {
  const rows = hunks.map(({ newStart, lines }) => {
    let next = newStart;
    return lines.map((line) => `${/^[-\\]/.test(line) ? '' : next++}\t${line}`).join('\n');
  });
  return `=== ${path} (${[`${change}d`, note].filter(Boolean).join(', ')})\n${rows.join('\n...\n')}`;
}

/** The diffs in portions that each fit a request. What is over that by itself is left out, and named. */
function portionsOf({ files, room }: Subject): { portions: ChangedFile[][]; unread: string[] } {
  const portions: ChangedFile[][] = [];
  const unread: string[] = [];
  let left = 0;
  for (const file of files) {
    const { length } = numbered(file);
    if (file.generated || !file.hunks.length || length > room) unread.push(file.path);
    else {
      if (length > left) [left] = [room, portions.push([])];
      portions.at(-1)?.push(file);
      left -= length;
    }
  }
  return { portions, unread };
}

function misplacement({ path, line }: Finding, { files, lineCount }: Subject): string | undefined {
  const file = files.find((changed) => changed.path === path);
  if (!file)
    return `${path} is no part of the change. Give the path, as the diff writes it, of the change that causes the fault.`;
  const inDiff = file.hunks.some(
    ({ newStart, lines }) => line >= newStart && line <= newStart + lines.filter((text) => text[0] !== '-').length,
  );
  return inDiff || line <= (lineCount?.(path) ?? 0) ? undefined : `${path} has no line ${line}.`;
}

export async function findFaults(
  subject: Subject,
  { crew, model, signal }: { crew: Crew; model: string; signal: AbortSignal },
): Promise<{ findings: Finding[]; refuted: number; unread: string[] }> {
  const { text } = crew;
  const { focus, about, root } = subject;
  const { portions, unread } = portionsOf(subject);
  const role = (id: string) => ({ ...ROLE, id, prompt: text(`review/${id}`, { root, remote: !subject.lineCount }) });
  const findings: Finding[] = [];
  let refuted = 0;
  for (const [index, files] of portions.entries()) {
    const part = portions.length > 1 ? ` (${index + 1} of ${portions.length})` : '';
    const context = [...(about ? [about] : []), files.map(numbered).join('\n\n')];
    const accept = ({ findings: given }: z.infer<typeof findingsSchema>): Finding[] => {
      const faults = given.flatMap((finding) => misplacement(finding, subject) ?? []);
      if (faults.length) throw new Error(faults.join('\n'));
      return given;
    };
    const form = { tool: 'submit_findings', what: 'list of findings', schema: findingsSchema, accept };
    const request = { prompt: text('review/request', { focus }), label: `Reviewing${part}`, context };
    const claims = await new Submitter(crew, role('reviewer'), form, model).request(request, signal);
    if (!claims.length) continue;

    const sift = ({ verdicts }: z.infer<typeof verdictsSchema>): Finding[] =>
      claims.filter((_, at) => {
        const verdict = verdicts.find(({ number }) => number === at + 1);
        if (!verdict) throw new Error(`Claim ${at + 1} has no verdict.`);
        return verdict.holds;
      });
    const check = { tool: 'submit_verdicts', what: 'list of verdicts', schema: verdictsSchema, accept: sift };
    const listed = JSON.stringify(
      claims.map((claim, at) => ({ number: at + 1, ...claim })),
      undefined,
      1,
    );
    const second = {
      prompt: text('review/check'),
      label: `Checking the findings${part}`,
      context: [...context, listed],
    };
    const held = await new Submitter(crew, role('checker'), check, model).request(second, signal);
    findings.push(...held);
    refuted += claims.length - held.length;
  }
  return { findings, refuted, unread };
}
