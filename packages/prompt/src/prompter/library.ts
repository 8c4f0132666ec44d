import { type AgentDefinition, type Plugin, UsageError, UserError } from '@tongs/foundation';
import { onlyFromPlugins } from '@tongs/foundation/settings';
import { findAgents, selectAgent } from '../agents/index.ts';
import { findOrigins, type Origin, type Places } from '../config/index.ts';
import { findLayouts, type Layout, type LayoutEntry, layoutId, selectLayout } from '../layouts/index.ts';

export interface LibraryOptions {
  places: Places;
  plugins: Plugin[];
  /** From `--agents`. */
  givenAgents?: Record<string, unknown>;
  strict: boolean;
  warn(text: string): void;
}

/** A layout with the props that an agent gives it. */
export interface BoundLayout extends Layout {
  name: string;
  source: string;
  props: Record<string, unknown>;
}

/** The agents, layouts and documents that are defined. Their files are read once, as they were when trusted. */
export class Library {
  readonly places: Places;
  readonly origins: Origin[];
  readonly agents: AgentDefinition[];
  readonly layouts: Map<string, LayoutEntry>;
  /** Gives each warning once. */
  readonly warn: (text: string) => void;
  readonly #strict: boolean;

  static async open(options: LibraryOptions): Promise<Library> {
    const given = new Set<string>();
    const warn = (text: string): void => {
      if (!given.has(text)) options.warn(text);
      given.add(text);
    };
    const origins = await findOrigins(options.places);
    const ofAgents = onlyFromPlugins(options.places.settings, 'agents') ? [] : origins;
    const agents = await findAgents(ofAgents, options.plugins, warn, options.givenAgents);
    return new Library({ ...options, warn }, origins, agents, await findLayouts(origins, warn));
  }

  private constructor(
    { places, strict, warn }: LibraryOptions,
    origins: Origin[],
    agents: AgentDefinition[],
    layouts: Map<string, LayoutEntry>,
  ) {
    this.places = places;
    this.origins = origins;
    this.agents = agents;
    this.layouts = layouts;
    this.warn = warn;
    this.#strict = strict;
  }

  agent(name: string): AgentDefinition {
    const found = selectAgent(this.agents, name);
    if (found) return found;
    const known = this.agents.map(({ id }) => id).join(', ');
    throw new UsageError(`There is no agent "${name}". The known agents are ${known}.${this.#trustHint}`);
  }

  /** `override` is another layout than the agent's own, whose props then do not apply. */
  async layoutFor(agent: AgentDefinition, override?: string): Promise<BoundLayout> {
    const own = agent.layout ?? { id: 'default' };
    const wanted = override ?? own.id;
    const { name, source, load } = selectLayout(this.layouts, wanted, (problem, fallback) =>
      this.complain(problem + this.#trustHint, fallback),
    );
    const layout = await load();
    if (layout.warning) this.warn(layout.warning);
    const given = (layoutId(name) === layoutId(own.id) && own.props) || {};
    if (!layout.propsSchema) return { ...layout, name, source, props: { ...layout.defaultProps, ...given } };

    const { props, problems } = (await import('../layouts/props.ts')).checkProps(given, layout);
    const where = `${agent.source === 'built-in' ? '' : `${agent.source}: `}agent ${agent.id}, layout ${name} (${source})`;
    const lines = problems.map(({ path, reason }) => `${where}: props.${path}: ${reason}.`);
    if (this.#strict && lines.length) throw new UserError(lines.join('\n'));
    for (const line of lines) this.warn(`${line} Using its default, if it has one.`);
    return { ...layout, name, source, props };
  }

  /** Stops under `--strict-layouts`. Otherwise warns, and says what happens instead. */
  complain(problem: string, fallback = ''): void {
    if (this.#strict) throw new UserError(problem);
    this.warn(`${problem} ${fallback}`.trim());
  }

  get #trustHint(): string {
    return this.places.trusted ? '' : " The project's own load once it is trusted (--trust).";
  }
}
