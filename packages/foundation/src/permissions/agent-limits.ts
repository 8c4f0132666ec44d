import type { AgentDefinition } from '../contracts/scope.ts';
import type { Finding } from './finding.ts';
import { namesTool, parseRule, type Rule } from './rule.ts';

/** An agent is bound by its own definition and by its parents'. */
export interface Lineage {
  definition?: Pick<AgentDefinition, 'id' | 'tools' | 'disallowedTools'>;
  parent?: Lineage;
}

const definitionsOf = (agent: Lineage | undefined): NonNullable<Lineage['definition']>[] =>
  agent?.definition ? [agent.definition, ...definitionsOf(agent.parent)] : [];

const asRules = (entries: string[] = [], effect: Rule['effect'], id: string): Rule[] =>
  entries.flatMap((entry) => parseRule(entry, { effect, source: `the agent ${id}` }) ?? []);

/** Entries of `disallowedTools` such as `Bash(rm *)`. A tool that is named whole is never offered. */
export const agentDenials = (agent: Lineage): Rule[] =>
  definitionsOf(agent)
    .flatMap(({ id, disallowedTools }) => asRules(disallowedTools, 'deny', id))
    .filter(({ pattern }) => pattern !== undefined)
    .map((rule) => ({ ...rule, ofAgent: true }));

/** For each definition whose `tools` give this tool only in part, as `Bash(git *)` does, those parts. */
export function agentLimits(agent: Lineage, tool: string): Rule[][] {
  const names = tool === 'apply_patch' ? [tool, 'edit', 'write'] : [tool];
  return definitionsOf(agent)
    .map(({ id, tools }) => asRules(tools, 'ask', id).filter((rule) => names.some((name) => namesTool(rule, name))))
    .filter((rules) => rules.length && rules.every(({ pattern }) => pattern !== undefined));
}

/** Takes the findings under a limit's rules alone. What only reads may come along, as in `git log | head`. */
export function staysWithin(findings: Finding[]): boolean {
  const isOpaque = ({ risk, guard }: Finding): boolean => risk === 'unknown' && guard !== undefined;
  return (
    findings.some(({ restricted }) => restricted) &&
    findings.every((finding) => finding.kind === 'read' || (finding.restricted && !isOpaque(finding)))
  );
}
