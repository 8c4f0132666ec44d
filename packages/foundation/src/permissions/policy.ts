import { basename } from 'node:path';
import type {
  DeniedPaths,
  PermissionRequest,
  Permissions,
  ReadGrants,
  Standpoint,
  Verdict,
} from '../contracts/guards.ts';
import type { Tree } from '../contracts/scope.ts';
import type { Access, Tool } from '../contracts/tool.ts';
import type { DiskView } from '../disk/index.ts';
import { mayHoldLogin, realPath } from '../paths/index.ts';
import { treeFolderOf } from '../project/place.ts';
import { Fixtures } from '../secrets/fixtures.ts';
import { agentDenials, agentLimits, type Lineage, readOnlyAgent, staysWithin } from './agent-limits.ts';
import type { CommandContext } from './command-paths.ts';
import { decide } from './decide.ts';
import type { Finding } from './finding.ts';
import { deniedPaths, grantedPaths, matchesPath, pathFinding } from './path-findings.ts';
import { namesTool, parseRule, type Rule } from './rule.ts';
import type { Lasting, Rulebook } from './rulebook.ts';
import { toolFinding, webFinding } from './tool-findings.ts';
import { Zones } from './zones.ts';

const REFUSED = { decision: 'deny', risk: 'unknown', readOnly: false, confined: false } as const;

type Where = Omit<Standpoint, keyof Lineage> & Lineage;

export interface PolicyPorts extends Pick<CommandContext, 'ownChanges' | 'writesElsewhere'> {
  rulebook: Rulebook;
  home: string;
  userHome: string;
  /** Where tongs started. */
  start: Pick<Standpoint, 'tree' | 'cwd'>;
  /** The real paths of the folders that count as part of the project. */
  addedFolders(): string[];
  childEnv: NodeJS.ProcessEnv;
  disk: DiskView;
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
  readonly #fixtures: Fixtures;

  constructor(ports: PolicyPorts) {
    this.#ports = ports;
    this.#fixtures = new Fixtures(ports.childEnv);
  }

  async judge(request: PermissionRequest, scope: Where): Promise<Verdict> {
    const { sandboxWorks, onCall } = this.#ports;
    onCall();
    const reader = readOnlyAgent(scope, request);
    if (reader) return { ...REFUSED, source: `the agent ${reader}`, reason: 'This agent may not write files.' };
    for (const limit of agentLimits(scope, request)) {
      if (staysWithin(await this.#findings(request, limit, scope))) continue;
      const reason = `This agent may use only ${limit.map(({ text }) => text).join(', ')}.`;
      return { ...REFUSED, source: limit[0]?.source ?? '', reason };
    }
    const commands = request.access.filter((access) => access.kind === 'command');
    const outsideSandbox = commands.some((access) => access.outsideSandbox);
    const findings = await this.#findings(request, this.#rules(scope), scope);
    const shell = commands.length
      ? { outsideSandbox, sealable: commands.every(({ sealable }) => sealable), sandboxWorks }
      : undefined;
    return {
      ...(await decide(findings, { mode: scope.mode, shell })),
      shown: findings.flatMap(({ shows }) => shows ?? []),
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

  deniedPaths(tree: Tree, agent: Lineage = {}): DeniedPaths {
    return deniedPaths(this.#rules(agent), this.#zones({ tree, cwd: treeFolderOf(tree, this.#ports.start) }));
  }

  readGrants(tree: Tree, { definition, parent }: Lineage = {}): ReadGrants {
    const scope = { definition, parent, tree, cwd: treeFolderOf(tree, this.#ports.start), mode: 'auto' } as const;
    const [rules, zones] = [this.#rules(scope), this.#zones(scope)];
    const paths = grantedPaths(rules, zones.folders).filter((path) => this.mayRead(path, scope));
    const grants = rules.filter(({ effect, tool, pattern }) => effect === 'allow' && tool === 'read' && pattern);
    const names = (rule: Rule, path: string): boolean =>
      (mayHoldLogin(`/${rule.pattern}`) || basename(`${rule.pattern}`) === basename(path)) &&
      matchesPath(rule, path, zones.folders);
    const isNamed = (path: string): boolean =>
      zones.isSecret(path) || (mayHoldLogin(path) && grants.some((rule) => names(rule, path)));
    const { key, fixture, unreadable } = deniedPaths(rules, zones);
    return {
      key,
      paths: [...this.#readable, ...paths],
      reveals: (path) => fixture(path) || (grants.length > 0 && isNamed(path) && this.mayRead(path, scope)),
      withholds: unreadable,
    };
  }

  noteSecretFile(path: string): void {
    this.#ports.onSecretFile(path);
  }

  addReadable(folder: string): void {
    this.#readable.add(realPath(folder));
  }

  hides({ name, edits }: Pick<Tool, 'name' | 'edits'>): boolean {
    const covers = (rule: Rule): boolean => namesTool(rule, name) || (rule.tool === 'edit' && !!edits);
    return this.#ports.rulebook
      .all()
      .some((rule) => rule.effect === 'deny' && rule.pattern === undefined && covers(rule));
  }

  #rules(scope: Lineage): Rule[] {
    return [...this.#ports.rulebook.all(), ...agentDenials(scope)];
  }

  #zones({ tree, cwd }: Pick<Where, 'tree' | 'cwd'>, approvedFolder?: string): Zones {
    const { home, userHome, addedFolders, disk } = this.#ports;
    const added = [...addedFolders(), ...(approvedFolder ? [realPath(approvedFolder)] : [])];
    return new Zones({ home, userHome, tree, cwd, added, disk, readable: [...this.#readable] }, this.#fixtures);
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
        return commandFindings(access, { ...this.#ports, rules, zones, env }, foreignShell());
      }
      case 'web':
        return [webFinding(access, rules)];
      case 'external':
        return [];
    }
  }
}
