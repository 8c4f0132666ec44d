import { resolve } from 'node:path';
import { isFolder } from '../paths/index.ts';
import type { Arg } from './analysis.ts';

const MAX_FOLDERS = 8;
const SET_BY_THE_SHELL = ['_', 'REPLY', 'DIRSTACK', 'FUNCNAME', 'PIPESTATUS'];

/** Every folder that the shell may be in. `undefined` stands for one that cannot be told. */
export type Folders = (string | undefined)[];

/** A number that is known only at run time, such as a counter. */
export const SOME_NUMBER = Symbol('some number');

type Value = string | typeof SOME_NUMBER;

/** Each assignment makes a new box. Even one that restores a value leaves a trace, since a `break` may skip it. */
type Variables = Map<string, { value: Value }>;

const isNumber = (value: Value | undefined): boolean => value === SOME_NUMBER || /^-?\d+$/.test(value ?? '');

/** What is certain about the shell at one point of a line. */
export class ShellState {
  folders: Folders;
  #variables: Variables;

  constructor(cwd: string, userHome: string) {
    this.folders = [cwd];
    this.#variables = new Map([['HOME', { value: userHome }]]);
  }

  get(name: string): string | undefined {
    const value = name === 'PWD' && this.folders.length === 1 ? this.folders[0] : this.#variables.get(name)?.value;
    return value === SOME_NUMBER ? undefined : value;
  }

  holdsNumber(name: string): boolean {
    return isNumber(this.#variables.get(name)?.value);
  }

  set(name: string, value: Value | undefined): void {
    if (value === undefined || SET_BY_THE_SHELL.includes(name)) this.#variables.delete(name);
    else this.#variables.set(name, { value });
  }

  forgetVariables(except?: string): void {
    for (const name of this.#variables.keys()) if (name !== except) this.#variables.delete(name);
  }

  changeFolder({ value, known }: Arg): void {
    this.#moveTo(
      this.folders.flatMap((from) => {
        if (!known || /^[-+]\d*$/.test(value) || (from === undefined && !value.startsWith('/'))) return [undefined];
        const to = resolve(from ?? '/', value);
        // If the folder is missing, the shell may stay where it is.
        return isFolder(to) ? [to] : [from, to];
      }),
    );
  }

  /** Runs `work` as a subshell does, and returns what it ended with. */
  apart(work: () => void): { folders: Folders; variables: Variables } {
    const before = { folders: this.folders, variables: new Map(this.#variables) };
    work();
    const after = { folders: this.folders, variables: this.#variables };
    this.folders = before.folders;
    this.#variables = before.variables;
    return after;
  }

  /** For code that may or may not run: afterwards, only what holds either way is known. */
  maybe(work: () => void): void {
    const { folders, variables } = this.apart(work);
    this.#moveTo([...this.folders, ...folders]);
    for (const [name, held] of this.#variables) {
      const other = variables.get(name);
      if (other !== held) this.set(name, isNumber(held.value) && isNumber(other?.value) ? SOME_NUMBER : undefined);
    }
  }

  /** Goes round until a pass changes nothing. Each can only lose certainty, so it ends. */
  repeatedly(work: () => void): void {
    const certain = (): string => JSON.stringify([this.folders, [...this.#variables]]);
    for (let before = ''; before !== certain(); ) {
      before = certain();
      this.maybe(work);
    }
  }

  #moveTo(folders: Folders): void {
    const distinct = [...new Set(folders)];
    this.folders = distinct.length > MAX_FOLDERS || distinct.includes(undefined) ? [undefined] : distinct;
  }
}
