import type { PermissionMode, Risk, Verdict } from '../contracts/guards.ts';
import type { Finding, Offer } from './finding.ts';
import { asksForPath } from './path-findings.ts';
import { cite } from './rule.ts';

const LEAST_FIRST: Risk[] = ['safe', 'caution', 'unknown', 'dangerous', 'forbidden'];
const MAX_REASONS = 5;

export interface Situation {
  mode: PermissionMode;
  /** Present if the call runs a command. */
  shell?: { outsideSandbox: boolean; sealable: boolean; sandboxWorks(): Promise<boolean> };
}

/** One reason to ask. */
interface Objection {
  reason: string;
  offer?: Offer;
  needsPerson: boolean;
  /** Alone, it would run in the sandbox. */
  alongside?: boolean;
}

const sentence = (text: string): string =>
  text.replace(/^(?:reading|writing|fetching)/, (verb) => verb.charAt(0).toUpperCase() + verb.slice(1));

const isMeantToChange = ({ readOnly, kind, guard }: Finding): boolean => !readOnly && (kind !== 'command' || !!guard);

const sealed = (finding: Finding): Finding =>
  finding.readOnly ? finding : { ...finding, kind: 'read', readOnly: true };

/** The first step that applies decides. docs/permissions.md lists them in this order. */
export async function decide(findings: Finding[], { mode, shell }: Situation): Promise<Verdict> {
  const risk = LEAST_FIRST.findLast((level) => findings.some((finding) => finding.risk === level)) ?? 'safe';
  const readOnly = findings.every((finding) => finding.readOnly);
  const base = { risk, readOnly, confined: false };
  const byMode = `mode ${mode}`;

  const forbidden = findings.find((finding) => finding.risk === 'forbidden');
  if (forbidden)
    return { ...base, decision: 'deny', source: 'forbidden command', reason: `${forbidden.guard} It never runs.` };
  const denied = findings.findLast(({ restricted }) => restricted?.effect === 'deny');
  if (denied?.restricted) {
    const source = cite(denied.restricted);
    return {
      ...base,
      decision: 'deny',
      source,
      reason: `The ${source} covers ${denied.subject}. Do not try it another way.`,
    };
  }
  const isWithheld = ({ needsHost, restricted, suspected }: Finding): boolean =>
    needsHost || [restricted, suspected].some((rule) => rule && asksForPath(rule));
  const leaves = !!shell && (shell.outsideSandbox || findings.some(isWithheld));
  const change = findings.find((finding) => !finding.readOnly);
  if (mode === 'plan' && change) {
    // Where it can write nothing of the project and has no network, any command only reads.
    const isSealable = shell?.sealable && !leaves && !findings.some(isMeantToChange) && (await shell.sandboxWorks());
    if (isSealable) return decide(findings.map(sealed), { mode, shell });
    const reason = `Plan mode only reads, and ${change.subject} may change something.`;
    return { ...base, decision: 'deny', source: byMode, reason };
  }

  const bypass = mode === 'bypassPermissions';
  const sandboxed = !!shell && !bypass && (mode === 'auto' || (readOnly && !leaves)) && (await shell.sandboxWorks());
  const confined = sandboxed && !leaves;
  const lifting = sandboxed && leaves;
  const asking = { ...base, confined, decision: 'ask', needsPerson: true } as const;
  const warnings = [...findings.map(({ guard }) => guard), lifting && 'It would run outside the sandbox.'];

  for (const { subject, restricted, suspected, suspectedOutside } of findings.toReversed()) {
    const rule = restricted ?? suspected ?? (confined ? undefined : suspectedOutside);
    if (!rule) continue;
    const reason = `The ${cite(rule)} ${restricted ? 'covers' : 'may cover'} ${subject}.`;
    return { ...asking, source: cite(rule), reason: joinReasons([reason, ...warnings]) };
  }
  if (bypass) return { ...base, decision: 'allow', source: byMode, reason: 'The mode allows everything.' };

  const objections = findings.flatMap((finding) => objectionTo(finding, mode, confined, lifting) ?? []);
  if (!objections.length) {
    const rules = findings.flatMap(({ kind, guard, allowed, released }) =>
      kind !== 'read' || guard ? (((lifting && released) || allowed) ?? []) : [],
    );
    const source = [...new Set(rules.map(cite))].join(', ') || byMode;
    return { ...base, confined, decision: 'allow', source, reason: `The ${source} allows it.` };
  }
  const causes = objections.filter(({ alongside }) => !alongside);
  const noSandbox = mode === 'auto' && !!shell && !sandboxed && 'No sandbox works here.';
  return {
    ...asking,
    source: byMode,
    needsPerson: objections.some(({ needsPerson }) => needsPerson),
    reason: joinReasons([
      ...(causes.length && !shell?.outsideSandbox ? causes : objections).map(({ reason }) => reason),
      lifting && 'It would run outside the sandbox.',
      noSandbox,
    ]),
    offer: combine(
      objections.map(({ offer }) => offer),
      lifting,
      risk,
    ),
  };
}

function objectionTo(
  finding: Finding,
  mode: PermissionMode,
  confined: boolean,
  lifting: boolean,
): Objection | undefined {
  const { kind, guard, allowed, subject } = finding;
  const mustBeReleased = lifting && kind === 'command';
  const offer = mustBeReleased ? (finding.releaseOffer ?? finding.offer) : finding.offer;
  const isCovered = finding.undoable && confined && mode === 'auto';
  if (guard && !allowed && !isCovered) return { reason: guard, offer, needsPerson: true };
  const exposure = confined ? undefined : finding.exposure?.();
  if (exposure) return { reason: exposure, offer: finding.offer, needsPerson: true };
  const runs = {
    read: true,
    edit: mode === 'acceptEdits' || mode === 'auto',
    command: mode === 'auto' && confined,
    remote: false,
  }[kind];
  if (mustBeReleased ? finding.released : runs || allowed) return undefined;
  const reason = (mustBeReleased && finding.whyHost) || `${sentence(subject)} needs approval.`;
  return { reason, offer, needsPerson: mustBeReleased, alongside: mustBeReleased && !finding.needsHost };
}

function joinReasons(reasons: (string | false | undefined)[]): string {
  const distinct = [...new Set(reasons.filter(Boolean))];
  const left = distinct.length - MAX_REASONS;
  // The last one may say that the sandbox is lifted, which must never be cut.
  return (left > 1 ? [...distinct.slice(0, MAX_REASONS - 1), `(${left} more.)`, distinct.at(-1)] : distinct).join(' ');
}

function combine(offers: (Offer | undefined)[], lifting: boolean, risk: Risk): Verdict['offer'] {
  if (!offers.every((offer) => offer !== undefined)) return undefined;
  const labels = [...new Set(offers.map(({ label }) => label))];
  const tooWide = risk === 'dangerous' && offers.some(({ rule }) => rule.endsWith(' *)'));
  const label =
    tooWide || labels.includes(undefined) ? undefined : labels.join(', ') + (lifting ? ' outside the sandbox' : '');
  return { label, rules: [...new Set(offers.map(({ rule }) => rule))] };
}
