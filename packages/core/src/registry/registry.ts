import {
  type AgentScope,
  type DeferredTool,
  type Extension,
  isEditing,
  ownToolName,
  type RenderText,
  type Tool,
  type ToolCall,
  type ToolDefinition,
  ToolError,
} from '@tongs/foundation';
import { definitionOf } from './input.ts';
import { OTHER_NAMES, patchIn } from './other-agents.ts';
import { CALL_SCHEMA, CALL_TOOL, describeSearch, SEARCH_TOOL, searchTool, unwrap } from './search.ts';

type Named = Pick<Tool, 'name' | 'edits'>;
type ToolSource = Pick<Extension, 'tools' | 'mainTools' | 'deferredTools' | 'expectedTools' | 'awaitTools'>;

/** Every tool, from every source, and which of them an agent may use. */
export class ToolRegistry {
  readonly #sources: readonly ToolSource[];
  readonly #text: RenderText;
  readonly #isHidden: (tool: Named) => boolean;
  readonly #only: string[] | undefined;

  /** With `only`, no agent has other tools than these and those of MCP servers. */
  constructor(sources: readonly ToolSource[], text: RenderText, isHidden: (tool: Named) => boolean, only?: string[]) {
    this.#only = only;
    this.#sources = sources;
    this.#text = text;
    this.#isHidden = isHidden;
  }

  /** The list for a new prefix. Tools that arrive later are reached through the search-and-call pair. */
  definitions(scope: AgentScope): ToolDefinition[] {
    const offered = this.#offered(scope).map(definitionOf);
    if (!this.#maySearch(scope)) return offered;
    const call = { name: CALL_TOOL, description: this.#text('tools/tool_call'), inputSchema: CALL_SCHEMA };
    return [...offered, definitionOf(this.#search(scope)), call];
  }

  names(scope: AgentScope): string[] {
    return [
      ...this.#offered(scope).map((tool) => tool.name),
      ...(this.#maySearch(scope) ? [SEARCH_TOOL, CALL_TOOL] : []),
    ];
  }

  /** The names of all that the agent may call, listed or not. */
  usable(scope: AgentScope): string[] {
    return [...this.#listed(scope), ...this.#deferred(scope)].map(({ name }) => name);
  }

  mayEdit(scope: AgentScope): boolean {
    return this.#offered(scope).some((tool) => tool.edits);
  }

  /** The names of all tools, whoever may call them. */
  known(): string[] {
    return [...[...this.#all(), ...this.#allDeferred()].map(({ name }) => name), SEARCH_TOOL, CALL_TOOL];
  }

  realCall(asked: ToolCall, cwd: string): ToolCall {
    const call = unwrap(asked);
    const meant = OTHER_NAMES.get(call.name);
    const name = meant && !this.known().includes(call.name) ? meant : ownToolName(call.name);
    const input = name === 'bash' && patchIn(call.input, cwd);
    return input ? { ...call, name: 'apply_patch', input: { input } } : { ...call, name };
  }

  async find(name: string, scope: AgentScope, signal: AbortSignal): Promise<Tool> {
    if (name === SEARCH_TOOL) return this.#search(scope);
    const own = this.#own(scope).find((tool) => tool.name === name);
    if (own) return own;
    const known = (): Tool | Promise<Tool> | undefined =>
      this.#all().find((tool) => tool.name === name) ??
      this.#allDeferred()
        .find((tool) => tool.name === name)
        ?.load();
    const tool = await (known() ?? this.#arrivals(name, signal).then(known));
    // A hidden tool is found, so that the permission stage refuses it by its rule.
    if (tool && this.#mayUse(scope, tool)) return tool;
    throw new ToolError(`Unknown tool "${name}". Use one of: ${this.names(scope).join(', ')}.`);
  }

  #mayUse(scope: AgentScope, tool: Named): boolean {
    const exists = !this.#only || tool.name.startsWith('mcp__') || this.#only.some((entry) => covers(entry, tool));
    return exists && mayUse(scope, tool);
  }

  /** False where there can be nothing to find. */
  #maySearch(scope: AgentScope): boolean {
    if (scope.definition.tools?.length === 0) return false;
    return !this.#only || this.#deferred(scope).length > 0 || this.#sources.some((source) => source.awaitTools);
  }

  #search(scope: AgentScope): Tool {
    const expected = (): string[] => this.#sources.flatMap((source) => source.expectedTools?.() ?? []);
    const names = [...this.#deferred(scope).map(({ name }) => name), ...expected()];
    return searchTool(describeSearch(this.#text, names), async (words, signal) => {
      const known = new Set(this.usable(scope));
      if (!words.every((word) => known.has(word))) {
        await Promise.all([undefined, ...words].map((name) => this.#arrivals(name, signal)));
      }
      const inPrefix = new Set(scope.conversation.prefix?.tools.map((tool) => tool.name));
      const late = this.#listed(scope).filter((tool) => !inPrefix.has(tool.name) && !tool.offeredTo);
      const deferred = await Promise.all(this.#deferred(scope).map((tool) => tool.load()));
      return { tools: [...deferred, ...late], expected: expected() };
    });
  }

  #arrivals(name: string | undefined, signal: AbortSignal): Promise<unknown> {
    return Promise.all(this.#sources.map((source) => source.awaitTools?.(name, signal)));
  }

  #all(): Tool[] {
    return this.#sources.flatMap((source) => source.tools?.() ?? []);
  }

  #allDeferred(): DeferredTool[] {
    return this.#sources.flatMap((source) => source.deferredTools?.() ?? []);
  }

  #listed(scope: AgentScope): Tool[] {
    return this.#all().filter((tool) => this.#mayUse(scope, tool) && !this.#isHidden(tool));
  }

  #offered(scope: AgentScope): Tool[] {
    const shared = this.#listed(scope).filter((tool) => tool.offeredTo?.(scope.model) ?? true);
    return [...shared, ...this.#own(scope)];
  }

  #own(scope: AgentScope): Tool[] {
    const ofMain = scope.parent ? [] : this.#sources.flatMap((source) => source.mainTools ?? []);
    return [...(scope.definition.ownTools ?? []), ...ofMain];
  }

  #deferred(scope: AgentScope): DeferredTool[] {
    return this.#allDeferred().filter((tool) => this.#mayUse(scope, tool) && !this.#isHidden(tool));
  }
}

/** An agent may use only what its own definition and all of its parents' allow. */
function mayUse(scope: AgentScope | undefined, tool: Named): boolean {
  if (!scope) return true;
  const { tools, disallowedTools, readOnly } = scope.definition;
  if (readOnly && tool.edits) return false;
  const names = (entry: string): boolean => covers(entry, tool);
  // `Bash(rm *)` takes only a part of the tool away, which is for the permission stage.
  const takesAway = (entry: string): boolean => names(entry) && !/\((?!\*?\))/.test(entry);
  return (tools?.some(names) ?? true) && !disallowedTools?.some(takesAway) && mayUse(scope.parent, tool);
}

function covers(entry: string, { name, edits }: Named): boolean {
  const wanted = ownToolName(entry.replace(/\(.*/s, '').trim());
  if (wanted.endsWith('*')) return name.startsWith(wanted.slice(0, -1));
  if (edits && !isEditing(name) && isEditing(wanted)) return true;
  return name === wanted || name.startsWith(`${wanted}__`);
}
