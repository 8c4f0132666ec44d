import { dirname, join, resolve } from 'node:path';
import type { AgentHook, AgentScope, HookContext, Permissions } from '@tongs/foundation';
import { foldersDownTo, isInside } from '@tongs/foundation/paths';
import { rootsAround } from '@tongs/foundation/project';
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
        const { root } = context.scope.tree;
        const entered = [...new Set(touched.flatMap((path) => foldersDownTo(root, path)))].filter(
          (folder) =>
            // A dependency's instructions are for its own authors.
            !folder.slice(root.length).includes('/node_modules') &&
            !isInside(context.scope.cwd, folder) &&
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
    const { home, userHome, sources: chosen, bare } = this.#places;
    if (bare) return [];
    const { tree, cwd } = scope;
    const { root } = tree;
    const own = chosen.includes('user')
      ? [...instructionPaths(userHome), join(home, 'AGENTS.md'), join(home, 'CLAUDE.md')]
      : [];
    const inTree = [root, ...foldersDownTo(root, cwd), ...subfolders.filter((folder) => isInside(folder, root))];
    // A worktree stands in for the checkout, below the ancestors of both.
    const tops = rootsAround(tree).reverse();
    const above = tops.flatMap(lineage).filter((folder) => !tops.some((top) => isInside(folder, top)));
    const folders = chosen.includes('project') ? [...new Set([...above, ...inTree])] : [];
    // Nobody has asked for what a file imports, so the mode that spares all questions does not widen it.
    const careful = { tree, cwd, mode: 'default' } as const;
    const mayRead = (path: string, reach: string): boolean => this.#mayRead(path, careful, reach);
    const sources = folders.flatMap((folder) =>
      (folder === root || folder === cwd ? rootInstructionPaths : instructionPaths)(folder).map((path) => ({
        path,
        reach: isInside(folder, root) ? root : folder,
        own: false,
      })),
    );
    const reading = { root, cwd, userHome, mayRead, warn: this.#warn };
    return readInstructions([...own.map((path) => ({ path, reach: '/', own: true })), ...sources], reading);
  }
}
