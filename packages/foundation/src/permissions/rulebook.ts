import { dirname } from 'node:path';
import { UsageError, UserError } from '../contracts/errors.ts';
import { nameInTree } from '../project/place.ts';
import { managedFlag, type Workspace } from '../settings/index.ts';
import { parseRestriction } from './restriction.ts';
import { type Effect, parseRule, type Rule, splitRules } from './rule.ts';

const SYNTAX =
  'Write a tool, as in Edit, or a tool and a pattern, as in Bash(npm test *). It is no regular expression.';
/** MCP tools may come later, and `run_NAME` stands for an external agent. */
const NAMES_ONE_TOOL = /^(?!mcp__|run_)[^*]+$/;
const ONLY_IN_RULES = ['unsandboxed', 'network'];
const LASTING = {
  request: 'granted for this request',
  session: 'granted for this session',
  always: 'granted in this project',
  everywhere: 'granted in every project',
};
/** Stands for the project in the rows of `everywhere`. */
const EVERY_PROJECT = '*';

type Place = Pick<Workspace, 'layers' | 'database' | 'tree' | 'cwd' | 'warn'>;

export type Lasting = keyof typeof LASTING;

/** Every rule in force: from flags, from settings files, and granted by the person. */
export class Rulebook {
  readonly #workspace: Place;
  #flags: Rule[];
  #grants: Rule[] = [];
  readonly #written: Rule[];
  #stored: Rule[] | undefined;
  /** Present if the administrator lets no other source allow anything. */
  readonly #allowingSources: string[] | undefined;

  constructor(
    workspace: Place,
    { allowedTools = [], disallowedTools = [] }: { allowedTools?: string[]; disallowedTools?: string[] },
  ) {
    this.#workspace = workspace;
    const started = nameInTree(workspace.tree, workspace.cwd);
    const fromFlag = (lists: string[], effect: Effect, source: string): Rule[] =>
      lists.flatMap(splitRules).flatMap((text) => {
        const rule = parse(text, { effect, source, within: effect === 'allow' ? [started] : undefined });
        if (!rule) throw new UsageError(`"${text}" in ${source} is not a rule. ${SYNTAX}`);
        return rule;
      });
    this.#flags = [
      ...fromFlag(disallowedTools, 'deny', '--disallowedTools'),
      ...fromFlag(allowedTools, 'allow', '--allowedTools'),
    ];
    this.#written = writtenRules(workspace);
    const { layers } = workspace;
    if (managedFlag(layers, 'allowManagedPermissionRulesOnly'))
      this.#allowingSources = [
        LASTING.session,
        ...layers.flatMap(({ owner, path }) => (owner === 'managed' ? path : [])),
      ];
  }

  all(): Rule[] {
    const { database, tree } = this.#workspace;
    this.#stored ??= database
      .all<{ project: string; rule: string }>(
        'SELECT project, rule FROM grants WHERE project IN (?, ?)',
        tree.project,
        EVERY_PROJECT,
      )
      .flatMap(({ project, rule }) => this.#granted([rule], project === EVERY_PROJECT ? 'everywhere' : 'always'));
    const rules = [...this.#flags, ...this.#written, ...this.#stored, ...this.#grants];
    const sources = this.#allowingSources;
    return sources ? rules.filter(({ effect, source }) => effect !== 'allow' || sources.includes(source)) : rules;
  }

  grant(texts: string[], lasting: Lasting): void {
    const { database, tree } = this.#workspace;
    const held = this.#grants.filter(({ source }) => source === LASTING[lasting]).map(({ text }) => text);
    const project = lasting === 'everywhere' ? EVERY_PROJECT : lasting === 'always' && tree.project;
    if (!project)
      this.#grants.push(
        ...this.#granted(
          texts.filter((text) => !held.includes(text)),
          lasting,
        ),
      );
    else
      for (const text of texts)
        database.run('INSERT OR IGNORE INTO grants (project, rule) VALUES (?, ?)', project, text);
    this.#stored = undefined;
  }

  /** Also drops the stored grants from memory, since another process may have revoked one. */
  endRequest(): void {
    this.#grants = this.#grants.filter(({ source }) => source !== LASTING.request);
    this.#stored = undefined;
  }

  /** Makes a restriction on a misspelt tool hold, once the tools are known. Throws if it cannot. */
  async mendSlips(toolNames: () => string[]): Promise<void> {
    const restrictions = this.all().filter(({ effect, tool }) => effect !== 'allow' && NAMES_ONE_TOOL.test(tool));
    if (!restrictions.length) return;
    const known = [...toolNames().map((name) => name.toLowerCase()), ...ONLY_IN_RULES];
    const holds = (rule: Rule): boolean =>
      restrictions.some(({ text, tool }) => text === rule.text && known.includes(tool));
    for (const rule of restrictions.filter((one) => !known.includes(one.tool) && !holds(one)))
      this.#written.push(...(await import('./tool-slips.ts')).mendToolName(rule, known, this.#workspace.warn));
  }

  /** Whether `revoke` can take it back. A rule in a file is its author's to remove. */
  isRevocable(rule: Rule): boolean {
    return rule.effect === 'allow' && !this.#written.includes(rule);
  }

  revoke(text: string): void {
    const others = (rule: Rule): boolean => rule.text !== text || rule.effect !== 'allow';
    this.#flags = this.#flags.filter(others);
    this.#grants = this.#grants.filter(others);
    this.#workspace.database.run(
      'DELETE FROM grants WHERE project IN (?, ?) AND rule = ?',
      this.#workspace.tree.project,
      EVERY_PROJECT,
      text,
    );
    this.#stored = undefined;
  }

  #granted(texts: string[], lasting: Lasting): Rule[] {
    return texts.flatMap((text) => parseRule(text, { effect: 'allow', source: LASTING[lasting] }) ?? []);
  }
}

const parse = (text: string, origin: Parameters<typeof parseRule>[1]): Rule | Rule[] | undefined =>
  (origin.effect === 'allow' ? parseRule : parseRestriction)(text, origin);

function writtenRules({ layers, tree, warn }: Place): Rule[] {
  return layers.flatMap(({ path, folder, settings }) =>
    (['deny', 'ask', 'allow'] as const).flatMap((effect) =>
      (settings.permissions?.[effect] ?? []).flatMap((text) => {
        const rule = parse(text, {
          effect,
          source: path,
          ...(folder ? { within: [nameInTree(tree, folder)] } : { base: dirname(path) }),
        });
        if (rule) return rule;
        const problem = `"${text}" in permissions.${effect} of ${path} is not a rule. ${SYNTAX}`;
        // Going on without a restriction would run what its author meant to stop.
        if (effect !== 'allow') throw new UserError(problem);
        warn(problem);
        return [];
      }),
    ),
  );
}
