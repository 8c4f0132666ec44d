import type { PermissionRequest } from '../contracts/guards.ts';
import type { AgentDefinition } from '../contracts/scope.ts';
import { isEditing } from '../contracts/tool-names.ts';
import type { Finding } from './finding.ts';
import { parseRestriction } from './restriction.ts';
import { namesTool, parseRule, type Rule } from './rule.ts';

/** An agent is bound by its own definition and by its parents'. */
export interface Lineage {
  definition?: Pick<AgentDefinition, 'id' | 'tools' | 'disallowedTools' | 'readOnly'>;
  parent?: Lineage;
}

const definitionsOf = (agent: Lineage | undefined): NonNullable<Lineage['definition']>[] =>
  agent?.definition ? [agent.definition, ...definitionsOf(agent.parent)] : [];

/** Entries of `disallowedTools` such as `Bash(rm *)`. A tool that is named whole is never offered. */
export const agentDenials = (agent: Lineage): Rule[] =>
  definitionsOf(agent)
    .flatMap(({ id, disallowedTools = [] }) =>
      disallowedTools.flatMap((entry) => parseRestriction(entry, { effect: 'deny', source: `the agent ${id}` }) ?? []),
    )
    .filter(({ pattern }) => pattern !== undefined);

/** Those, and the entries of `tools` that give a tool only in part. */
export const agentRestrictions = (agent: Lineage): Rule[] => [
  ...agentDenials(agent),
  ...definitionsOf(agent)
    .flatMap(toolRules)
    .filter(({ pattern }) => pattern !== undefined),
];

const toolRules = ({ id, tools = [] }: NonNullable<Lineage['definition']>): Rule[] =>
  tools.flatMap((entry) => parseRule(entry, { effect: 'ask', source: `the agent ${id}` }) ?? []);

const writes = ({ access }: PermissionRequest): boolean => access.some(({ kind }) => kind === 'write');

/** The id of the agent, this or a parent, whose definition forbids the call's writes. */
export const readOnlyAgent = (agent: Lineage, request: PermissionRequest): string | undefined =>
  writes(request) ? definitionsOf(agent).find(({ readOnly }) => readOnly)?.id : undefined;

/** For each definition whose `tools` give this tool only in part, as `Bash(git *)` does, those parts. */
export function agentLimits(agent: Lineage, request: PermissionRequest): Rule[][] {
  return definitionsOf(agent)
    .map(toolRules)
    .map((rules) => {
      const own = rules.filter((rule) => namesTool(rule, request.tool));
      // A tool that writes, and is not named, came with `Edit` or `Write`.
      return own.length || !writes(request) ? own : rules.filter(({ tool }) => isEditing(tool));
    })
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
