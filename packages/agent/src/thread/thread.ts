import type {
  AgentDefinition,
  AgentScope,
  Ask,
  Conversation,
  Effort,
  EventBody,
  ModelInfo,
  PermissionMode,
  Tree,
} from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { Steering } from '../loop/steering.ts';
import type { Questions } from './questions.ts';

const WEAKEST_FIRST: PermissionMode[] = ['plan', 'default', 'acceptEdits', 'auto', 'bypassPermissions'];

export interface ThreadSpec {
  id: string;
  parent?: AgentScope;
  definition: AgentDefinition;
  tree: Tree;
  cwd: string;
  conversation: Conversation;
  model: ModelInfo;
  effort?: Effort;
  mode: PermissionMode;
  /** Why it may not change to these modes. */
  disabledModes?: Partial<Record<PermissionMode, string>>;
}

/** The state of one agent, main or sub-agent. */
export class Thread implements AgentScope {
  readonly id: string;
  readonly parent?: AgentScope;
  readonly tree: Tree;
  readonly cwd: string;
  readonly attended: boolean;
  readonly ask: Ask;
  readonly steering: Steering;
  definition: AgentDefinition;
  conversation: Conversation;
  model: ModelInfo;
  effort?: Effort;
  #mode: PermissionMode;
  readonly #disabledModes: ThreadSpec['disabledModes'];
  #requestId: number | undefined;
  #notes: string[] = [];
  readonly #events: EventBus;

  constructor(spec: ThreadSpec, events: EventBus, questions: Questions, steering = new Steering()) {
    this.id = spec.id;
    this.parent = spec.parent;
    this.tree = spec.tree;
    this.cwd = spec.cwd;
    this.definition = spec.definition;
    this.conversation = spec.conversation;
    this.model = spec.model;
    this.effort = spec.effort;
    this.#mode = spec.mode;
    this.#disabledModes = spec.disabledModes;
    this.#events = events;
    this.steering = steering;
    this.attended = questions.attended;
    this.ask = questions.askerFor(spec.id);
  }

  /** The name under which released tools and plugins know `cwd`. */
  get root(): string {
    return this.cwd;
  }

  get sessionId(): string {
    return this.parent?.sessionId ?? this.conversation.id;
  }

  get requestId(): number | undefined {
    return this.parent?.requestId ?? this.#requestId;
  }

  /** Never stronger than the parent's mode as it is now. */
  get mode(): PermissionMode {
    const ceiling = this.parent?.mode ?? this.#mode;
    return WEAKEST_FIRST.indexOf(this.#mode) < WEAKEST_FIRST.indexOf(ceiling) ? this.#mode : ceiling;
  }

  setMode(mode: PermissionMode): void {
    const refusal = this.#disabledModes?.[mode];
    if (refusal) this.emit({ type: 'notice', level: 'warning', text: refusal });
    else this.#mode = mode;
    this.emit({ type: 'status', status: { mode: this.#mode } });
  }

  setEffort(effort: Effort | undefined): void {
    this.effort = effort;
    this.emit({ type: 'status', status: { effort: effort ?? '' } });
  }

  /** A resumed conversation goes on with this model. */
  setModel(model: ModelInfo): void {
    this.model = model;
    this.conversation.setState('model', model.name);
    this.emit({ type: 'status', status: { model: model.name } });
  }

  beginRequest(entryId: number): void {
    this.#requestId = entryId;
  }

  emit(event: EventBody): void {
    this.#events.emit({ ...event, agent: this.id });
  }

  note(text: string): void {
    this.#notes.push(text);
  }

  takeNotes(): string[] {
    const notes = this.#notes;
    this.#notes = [];
    return notes;
  }
}
