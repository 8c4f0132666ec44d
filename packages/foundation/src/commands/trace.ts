import type { Analysis, Place, SimpleCommand } from './analysis.ts';
import { ShellState } from './state.ts';
import { steersPrograms } from './variables.ts';

const MAX_STEPS = 50_000;
const MAX_DEPTH = 200;

/** What has been found in a line so far, and the state that the shell would be in by then. */
export class Trace {
  readonly analysis: Analysis = { commands: [] };
  readonly place: Place;
  readonly state: ShellState;
  #steps = 0;
  #depth = 0;

  constructor(place: Place) {
    this.place = place;
    this.state = new ShellState(place.cwd, place.userHome);
  }

  giveUp(why: string): void {
    this.analysis.opaque ??= why;
  }

  bounded(work: () => void): void {
    this.#depth++;
    if (this.#steps++ < MAX_STEPS && this.#depth < MAX_DEPTH) work();
    else this.giveUp('it is too long or too deeply nested');
    this.#depth--;
  }

  /** Records what the shell does by itself. */
  pseudo(text: string, fields: Partial<SimpleCommand> = {}): void {
    this.analysis.commands.push({
      args: [],
      text,
      written: text,
      risk: 'unknown',
      signature: [],
      paths: [],
      ...fields,
    });
  }

  assign(name: string, value: string | undefined): void {
    if (name === 'IFS' || name === 'CDPATH') this.giveUp(`it sets ${name}, which changes what its words mean`);
    // Lower-case names are the script's own, whatever they are called.
    if (/[A-Z]|_proxy|^npm_/.test(name) && steersPrograms(`${name}=${value ?? '$'}`))
      this.pseudo(`${name}=${value ?? '…'}`);
    this.state.set(name, value);
  }
}
