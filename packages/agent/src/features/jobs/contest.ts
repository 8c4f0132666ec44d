import { Worktree } from '@tongs/core/worktrees';
import type { Conversation, RunResult } from '@tongs/foundation';

const STATE = 'best-of';

export interface Ending {
  result: RunResult;
  /** The files of the check that it changed. */
  tampered: string[];
  costUsd: number | undefined;
  ms: number;
}

interface Stored {
  task: string;
  /** In the order of the models. */
  attempts: Record<number, { id: string; ending?: Ending }>;
}

/** The attempts at a task, kept in the log, so that the same command goes on with them after an interruption. */
export class Contest {
  readonly #conversation: Conversation;
  readonly #begun = new Map<number, { worktree: Worktree; ending?: Ending }>();
  #stored: Stored;

  /** It claims the worktrees at once, before a new one's sweep removes those that have no change yet. */
  constructor(conversation: Conversation, task: string, setting: Parameters<typeof Worktree.of>[0]) {
    const stored = conversation.state<Stored | null>(STATE);
    this.#conversation = conversation;
    this.#stored = stored?.task === task ? stored : { task, attempts: {} };
    const own = Worktree.ofConversation(setting, conversation.id);
    for (const [index, { id, ending }] of Object.entries(this.#stored.attempts)) {
      const worktree = own.find(({ row }) => row.id === id && row.readyAt);
      if (worktree?.claim()) this.#begun.set(Number(index), { worktree, ending });
    }
  }

  begun(index: number): { worktree?: Worktree; ending?: Ending } {
    return this.#begun.get(index) ?? {};
  }

  note(index: number, { row }: Worktree, ending?: Ending): void {
    this.#stored = { ...this.#stored, attempts: { ...this.#stored.attempts, [index]: { id: row.id, ending } } };
    this.#conversation.setState(STATE, this.#stored);
  }

  end(): void {
    this.#conversation.setState(STATE, null);
  }
}
