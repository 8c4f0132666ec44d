import { basename } from 'node:path';
import type { AgentDefinition, AgentScope, Conversation, Permissions, ToolDefinition } from '@tongs/foundation';
import { DEFAULT_AGENT } from '../agents/index.ts';
import { Instructions } from '../instructions/index.ts';
import { defaultLayout, layoutId, type RenderContext } from '../layouts/index.ts';
import { documentsOf } from './documents.ts';
import type { BoundLayout, Library } from './library.ts';
import { securityKey, splitAtKey, withoutKeys } from './security-key.ts';

const STATE = 'prompt';
const PROBE = '\u{e000}input\u{e000}';

/** What shapes the main agent's prompt. A conversation remembers it, so that a resume sends the same prefix. */
export interface PromptChoices {
  agent?: string;
  layout?: string;
  /** In place of the agent's prompt and the layout's guidance. */
  system?: string;
  append?: string;
}

export interface PrompterParts {
  library: Library;
  /** From the command line. They beat what the conversation remembers. */
  choices: PromptChoices;
  mayRead: Permissions['mayRead'];
  /** What other features add to the system prompt's context. */
  extraContext(): Promise<Record<string, unknown>>;
}

/** Renders the system prompt and the user's messages through an agent's layout. */
export class LayoutPrompter {
  readonly library: Library;
  readonly instructions: Instructions;
  readonly #parts: PrompterParts;
  readonly #layouts = new Map<string, Promise<BoundLayout>>();

  constructor(parts: PrompterParts) {
    this.#parts = parts;
    this.library = parts.library;
    this.instructions = new Instructions(parts.library.places, parts.mayRead, parts.library.warn);
  }

  /** The built-in agents, the plugins', the user's and the project's. */
  async definitions(): Promise<AgentDefinition[]> {
    return this.library.agents;
  }

  /** The agent that `--agent` names, else the conversation's, else the default. */
  async mainDefinition(conversation: Conversation): Promise<AgentDefinition> {
    const { agent } = this.#parts.choices;
    return agent ? this.library.agent(agent) : (this.agentOf(conversation) ?? this.library.agent(DEFAULT_AGENT));
  }

  /** The agent that last led a conversation, if it is still defined. */
  agentOf(conversation: Conversation): AgentDefinition | undefined {
    const id = conversation.state<PromptChoices>(STATE)?.agent;
    const found = this.library.agents.find((agent) => agent.id === id);
    if (id && !found) this.library.warn(`This conversation's agent, ${id}, is not defined here. Another takes over.`);
    return found;
  }

  remember(scope: AgentScope): void {
    scope.conversation.setState(STATE, { ...this.#choices(scope), agent: scope.definition.id });
  }

  /** Rejects if the layout is broken. */
  layout(scope: AgentScope, agent = scope.definition): Promise<BoundLayout> {
    const { layout } = this.#choices(scope);
    const key = JSON.stringify([agent.id, layout]);
    const bound = this.#layouts.get(key) ?? this.library.layoutFor(agent, layout);
    this.#layouts.set(key, bound);
    return bound;
  }

  identity(scope: AgentScope): string {
    const { id, layout: own } = scope.definition;
    const { layout = own?.id ?? 'default', append, system } = this.#choices(scope);
    return JSON.stringify([id, layoutId(layout), append, ...(system ? [system] : [])]);
  }

  async system(scope: AgentScope, tools: ToolDefinition[]): Promise<string[]> {
    const layout = await this.layout(scope);
    const context = this.#context(scope, layout, tools);
    const extra = await this.#parts.extraContext();
    // A skill is of no use to an agent that may not load it.
    const { tools: allowed, disallowedTools } = scope.definition;
    const namesSkill = (names: string[]): boolean => names.some((name) => /^(skill|\*$)/i.test(name));
    const usable = namesSkill(allowed ?? ['*']) && !namesSkill(disallowedTools ?? []);
    const files = once(() => this.instructions.forPrompt(scope));
    const values = {
      ...extra,
      skills: usable ? extra.skills : [],
      ...context.values,
      get instructions() {
        return files();
      },
    };
    const rendered = [layout.template({ ...context, values }).trim(), this.#choices(scope).append];
    return splitAtKey(rendered.filter(Boolean).join('\n\n'), securityKey(scope)).filter(Boolean);
  }

  async message(text: string, scope: AgentScope): Promise<string> {
    const layout = await this.layout(scope);
    const { values, document } = this.#context(scope, layout, scope.conversation.prefix?.tools ?? []);
    const withInput = (input: string): RenderContext => {
      const vars = { security_key: securityKey(scope), user_input: input, user_input_raw: input };
      return { values: { ...values, vars }, document };
    };
    const keepsInput = layout.message?.(withInput(PROBE)).includes(PROBE);
    if (!keepsInput) {
      this.library.warn(
        `The layout ${layout.name} (${layout.source}) does not render the user's input, so the default user_query wrapper is used. Give it a \`message\` with {{vars.user_input}}.`,
      );
    }
    const input = withoutKeys(text, scope);
    const wrapped = (keepsInput && layout.message?.(withInput(input))) || defaultLayout.message(withInput(input));
    // White space at the edges goes, unless it is the user's own.
    return wrapped.trim().includes(input) ? wrapped.trim() : wrapped;
  }

  neutralise(text: string, scope: AgentScope): string {
    return withoutKeys(text, scope);
  }

  #choices({ parent, conversation }: AgentScope): PromptChoices {
    if (parent) return {};
    const remembered = conversation.state<PromptChoices>(STATE);
    const {
      layout = remembered?.layout,
      append = remembered?.append,
      system = remembered?.system,
    } = this.#parts.choices;
    return { layout, append, system };
  }

  #context(scope: AgentScope, layout: BoundLayout, tools: ToolDefinition[]): RenderContext {
    const { id, name, description, prompt, provider, model } = scope.definition;
    const documents = documentsOf(this.library, (path) => this.#parts.mayRead(path, scope));
    const { system } = this.#choices(scope);
    const values = {
      agent: { id, name, description, inline: { prompt, provider, model } },
      layout: {
        id: layout.name,
        version: layout.version,
        description: layout.description,
        system_prompt: system ?? prompt,
        replaced: Boolean(system),
      },
      props: layout.props,
      vars: { security_key: securityKey(scope) },
      documents,
      tools: tools.map(({ name, description }) => ({ name, description })),
      project: {
        root: scope.cwd,
        top: scope.cwd === scope.tree.root ? '' : scope.tree.root,
        name: basename(scope.tree.project),
        platform: process.platform,
      },
      model: scope.model.name,
    };
    const document = (wanted: string): string => {
      if (Object.hasOwn(documents, wanted)) return documents[wanted]?.content ?? '';
      const problem = `The layout ${layout.name} needs the document "${wanted}". Add it to \`documents\` in tongs.yaml.`;
      this.library.complain(problem, 'It is left empty.');
      return '';
    };
    return { values, document };
  }
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
