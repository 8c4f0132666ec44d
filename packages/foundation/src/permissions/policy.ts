import type { DeniedPaths, PermissionRequest, Permissions, Verdict } from '../contracts/guards.ts';
import type { AgentScope } from '../contracts/scope.ts';
import type { Access } from '../contracts/tool.ts';
import { realPath } from '../paths/index.ts';
import { agentDenials, agentLimits, type Lineage, staysWithin } from './agent-limits.ts';
import { decide } from './decide.ts';
import type { Finding } from './finding.ts';
import { deniedPaths, pathFinding } from './path-findings.ts';
import { namesTool, parseRule, type Rule } from './rule.ts';
import type { Lasting, Rulebook } from './rulebook.ts';
import { toolFinding, webFinding } from './tool-findings.ts';
import { Zones } from './zones.ts';

export const EDIT_TOOLS = ['edit', 'write', 'apply_patch'];

type Where = Pick<AgentScope, 'root' | 'mode'> & Lineage;

export interface PolicyPorts {
  rulebook: Rulebook;
  home: string;
  userHome: string;
  project: string;
  /** The real paths of the folders that count as part of the project. */
  addedFolders(): string[];
  childEnv: NodeJS.ProcessEnv;
  sandboxWorks(): Promise<boolean>;
  /** The shell that runs commands, if its grammar is not Bash's. */
  foreignShell(): string | undefined;
  /** Called before a call is judged, and for each secret file that it names, so that their values get masked. */
  onCall(): void;
  onSecretFile(path: string): void;
}

/** Turns what a call will touch into findings, and those into a verdict. */
export class Policy implements Permissions {
  readonly #ports: PolicyPorts;
  readonly #readable = new Set<string>();

  constructor(ports: PolicyPorts) {
    this.#ports = ports;
  }

  async judge(request: PermissionRequest, scope: Where): Promise<Verdict> {
    const { sandboxWorks, onCall } = this.#ports;
    onCall();
    for (const limit of agentLimits(scope, request.tool)) {
      if (staysWithin(await this.#findings(request, limit, scope))) continue;
      const reason = `This agent may use only ${limit.map(({ text }) => text).join(', ')}.`;
      const source = limit[0]?.source ?? '';
      return { decision: 'deny', risk: 'unknown', readOnly: false, confined: false, source, reason };
    }
    const commands = request.access.filter((access) => access.kind === 'command');
    const outsideSandbox = commands.some((access) => access.outsideSandbox);
    const findings = await this.#findings(request, this.#rules(scope), scope);
    const shell = commands.length ? { outsideSandbox, sandboxWorks } : undefined;
    return {
      ...(await decide(findings, { mode: scope.mode, shell })),
      named: findings.flatMap(({ named = [] }) => named),
    };
  }

  async matches(text: string, request: PermissionRequest, scope: Where): Promise<boolean> {
    const rule = parseRule(text, { effect: 'ask', source: 'a condition' });
    return (
      !rule ||
      (await this.#findings(request, [rule], scope)).some(({ restricted, suspected }) => restricted ?? suspected)
    );
  }

  grant(rules: string[], lasting: Lasting): void {
    this.#ports.rulebook.grant(rules, lasting);
  }

  endRequest(): void {
    this.#ports.rulebook.endRequest();
  }

  mayRead(path: string, scope: Where, approvedFolder?: string): boolean {
    const zones = this.#zones(scope, approvedFolder);
    const { restricted, protection, allowed, real } = pathFinding(
      path,
      { writing: false, tool: 'read' },
      this.#rules(scope),
      zones,
    );
    const readable = !restricted && (!protection || !!allowed || scope.mode === 'bypassPermissions');
    if (readable && protection === 'secret') this.#ports.onSecretFile(real);
    return readable;
  }

  deniedPaths(root: string): DeniedPaths | undefined {
    return deniedPaths(this.#ports.rulebook.all(), this.#zones({ root }).folders);
  }

  noteSecretFile(path: string): void {
    this.#ports.onSecretFile(path);
  }

  addReadable(folder: string): void {
    this.#readable.add(realPath(folder));
  }

  hides(tool: string): boolean {
    const covers = (rule: Rule): boolean =>
      namesTool(rule, tool) || (rule.tool === 'edit' && EDIT_TOOLS.includes(tool));
    return this.#ports.rulebook
      .all()
      .some((rule) => rule.effect === 'deny' && rule.pattern === undefined && covers(rule));
  }

  #rules(scope: Where): Rule[] {
    return [...this.#ports.rulebook.all(), ...agentDenials(scope)];
  }

  #zones({ root }: Pick<Where, 'root'>, approvedFolder?: string): Zones {
    const { home, userHome, project, addedFolders } = this.#ports;
    const added = [...addedFolders(), ...(approvedFolder ? [realPath(approvedFolder)] : [])];
    return new Zones({ home, userHome, project, root, added, readable: [...this.#readable] });
  }

  async #findings(request: PermissionRequest, rules: Rule[], scope: Where): Promise<Finding[]> {
    const zones = this.#zones(scope);
    const perAccess = await Promise.all(
      request.access.map((access) => this.#findingsFor(access, request.tool, rules, zones)),
    );
    return [toolFinding(request, rules), ...perAccess.flat()];
  }

  async #findingsFor(access: Access, tool: string, rules: Rule[], zones: Zones): Promise<Finding[]> {
    const { onSecretFile, childEnv: env, foreignShell } = this.#ports;
    switch (access.kind) {
      case 'read':
      case 'write': {
        const finding = pathFinding(access.path, { writing: access.kind === 'write', tool }, rules, zones);
        if (finding.protection === 'secret') onSecretFile(finding.real);
        return [finding];
      }
      case 'command': {
        const { commandFindings } = await import('./command-findings.ts');
        return commandFindings(access, { rules, zones, onSecretFile, env }, foreignShell());
      }
      case 'web':
        return [webFinding(access, rules)];
      case 'external':
        return [];
    }
  }
}
