import { dirname, join, resolve } from 'node:path';
import type { AgentHook, AgentScope, HookContext, Permissions } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import type { Places } from '../config/index.ts';
import { renderText } from '../texts/index.ts';
import { type InstructionFile, instructionPaths, readInstructions, rootInstructionPaths } from './files.ts';

const STATE = 'instructions';
const MAX_COMMAND_PATHS = 50;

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

/** A path and the folders on the way to it, from just below the root. */
const descent = (root: string, path: string): string[] =>
  path !== root && isInside(path, root) ? [...descent(root, dirname(path)), path] : [];

/** `AGENTS.md` and its kin. What the system prompt does not hold arrives as a note, which keeps the prefix stable. */
export class Instructions {
  readonly #places: Places;
  readonly #mayRead: Permissions['mayRead'];
  readonly #warn: (text: string) => void;

  constructor(places: Places, mayRead: Permissions['mayRead'], warn: (text: string) => void) {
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
    afterTool: ({ read, written, named = [] }, context) => {
      const touched = [...read, ...written, ...named.slice(0, MAX_COMMAND_PATHS).map((path) => resolve(path))];
      return this.#announce(context, (told) => {
        const { root } = context.scope;
        const entered = [...new Set(touched.flatMap((path) => descent(root, path)))].filter(
          (folder) =>
            // A dependency's instructions are for its own authors.
            !folder.slice(root.length).includes('/node_modules') &&
            !told.folders.includes(folder) &&
            instructionPaths(folder).length > 0,
        );
        return entered.length ? { ...told, folders: [...told.folders, ...entered] } : undefined;
      });
    },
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
    // Nobody has asked for what a file imports, so the mode that spares all questions does not widen it.
    const careful = { root: scope.root, mode: 'default' } as const;
    const mayRead = (path: string, reach: string): boolean => this.#mayRead(path, careful, reach);
    const sources = folders.flatMap((folder) =>
      (folder === scope.root ? rootInstructionPaths : instructionPaths)(folder).map((path) => ({
        path,
        reach: isInside(folder, scope.root) ? scope.root : folder,
        own: false,
      })),
    );
    const reading = { root: scope.root, userHome, mayRead, warn: this.#warn };
    return readInstructions([...own.map((path) => ({ path, reach: '/', own: true })), ...sources], reading);
  }
}
