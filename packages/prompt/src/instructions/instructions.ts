import { dirname, join } from 'node:path';
import type { AgentHook, AgentScope, HookContext } from '@tongs/foundation';
import type { Places } from '../config/index.ts';
import { isInside } from '../references/index.ts';
import { renderText } from '../texts/index.ts';
import { type InstructionFile, instructionPaths, readInstructions } from './files.ts';

const STATE = 'instructions';

type Versions = Record<string, number>;

/** What the model has been told. It is absent under a layout that leaves the instructions out. */
interface Told {
  inPrompt: Versions;
  inNotes: Versions;
  /** The subfolders with instructions that the model has worked in. */
  folders: string[];
}

const versionsOf = (files: InstructionFile[]): Versions =>
  Object.fromEntries(files.map(({ name, modifiedAt }) => [name, modifiedAt]));

/** From the top of the file system down to the path itself. */
const lineage = (path: string): string[] => (dirname(path) === path ? [path] : [...lineage(dirname(path)), path]);

/** `AGENTS.md` and its kin. What the system prompt does not hold arrives as a note, which keeps the prefix stable. */
export class Instructions {
  readonly #places: Places;
  readonly #mayRead: (path: string, scope: AgentScope) => boolean;
  readonly #warn: (text: string) => void;

  constructor(places: Places, mayRead: (path: string, scope: AgentScope) => boolean, warn: (text: string) => void) {
    this.#places = places;
    this.#mayRead = mayRead;
    this.#warn = warn;
  }

  /** The user's files, then those of the project's ancestors and its own. */
  forPrompt(scope: AgentScope): InstructionFile[] {
    const files = this.#read(scope, []);
    const told = { inNotes: {}, folders: [], ...scope.conversation.state<Told>(STATE), inPrompt: versionsOf(files) };
    scope.conversation.setState(STATE, told);
    return files;
  }

  readonly hook: AgentHook = {
    name: 'instructions',
    beforeAgent: (_, context) => this.#announce(context, (told) => told),
    afterCompact: (_, context) => this.#announce(context, (told) => ({ ...told, inNotes: {} })),
    afterTool: ({ read, written }, context) =>
      this.#announce(context, (told) => {
        const { root } = context.scope;
        const entered = [...new Set([...read, ...written].flatMap(lineage))].filter(
          (folder) =>
            folder !== root &&
            isInside(root, folder) &&
            // A dependency's instructions are for its own authors.
            !folder.slice(root.length).includes('/node_modules') &&
            !told.folders.includes(folder) &&
            instructionPaths(folder).length > 0,
        );
        return entered.length ? { ...told, folders: [...told.folders, ...entered] } : undefined;
      }),
  };

  #announce({ scope }: HookContext, update: (told: Told) => Told | undefined): undefined {
    const before = scope.conversation.state<Told>(STATE);
    const told = before && update(before);
    if (!told) return;
    const files = this.#read(scope, told.folders).filter(
      ({ name, modifiedAt }) => told.inPrompt[name] !== modifiedAt && told.inNotes[name] !== modifiedAt,
    );
    if (files.length) scope.note(renderText('reminders/instructions', { files }));
    scope.conversation.setState(STATE, { ...told, inNotes: { ...told.inNotes, ...versionsOf(files) } });
  }

  #read(scope: AgentScope, subfolders: string[]): InstructionFile[] {
    const { home, userHome, root } = this.#places;
    const own = [...instructionPaths(userHome), join(home, 'AGENTS.md'), join(home, 'CLAUDE.md')];
    // A sub-agent's worktree stands in for the project, below the project's ancestors.
    const folders = [...lineage(root).slice(0, -1), scope.root, ...subfolders];
    const mayRead = (path: string): boolean => this.#mayRead(path, scope);
    const reading = { root: scope.root, userHome, mayRead, warn: this.#warn };
    return readInstructions(own, folders.flatMap(instructionPaths), reading);
  }
}
