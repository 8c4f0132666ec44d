import { parseInput, schemaOf } from '@tongs/core/registry';
import { defineTool, messageOf, type Tool, UserError } from '@tongs/foundation';
import * as z from 'zod';
import type { Thread } from '../../thread/thread.ts';
import type { Crew, Role } from './crew.ts';

const TRIES = 3;

export interface Form<Input, Value> {
  tool: string;
  /** What is submitted, in a word. */
  what: string;
  schema: z.ZodType<Input>;
  /** Throws what is wrong, in words for the model. */
  accept(input: Input): Value | Promise<Value>;
}

/** A sub-agent whose work ends when it submits a valid form. It gets a few tries, and is told what was wrong. */
export class Submitter<Input, Value> {
  readonly #crew: Crew;
  readonly #form: Form<Input, Value>;
  readonly #strict: Tool;
  readonly #hire: () => Promise<Thread>;
  #thread: Thread | undefined;
  #accepted: { value: Value } | undefined;
  #faults: string[] = [];

  constructor(crew: Crew, role: Role, form: Form<Input, Value>, model?: string) {
    this.#crew = crew;
    this.#form = form;
    // It takes any arguments, so that a fault of shape counts as a try too.
    const tool = defineTool({
      name: form.tool,
      description: `Submit the ${form.what}.`,
      input: z.record(z.string(), z.unknown()),
      inputSchema: schemaOf(form.schema),
      prepare: (input) => ({
        title: `Submit the ${form.what}`,
        access: [],
        run: async () => {
          const fault = await this.#check(input);
          return { text: fault ?? 'Accepted.', isError: Boolean(fault), final: !fault || this.#faults.length >= TRIES };
        },
      }),
    });
    this.#strict = { ...tool, input: form.schema };
    this.#hire = () => crew.hire({ ...role, ownTools: [tool] }, { model });
  }

  /** A second call goes on in the same conversation. */
  async request(message: { prompt: string; label: string; context?: string[] }, signal: AbortSignal): Promise<Value> {
    this.#thread ??= await this.#hire();
    this.#accepted = undefined;
    this.#faults = [];
    for (let next = message; this.#faults.length < TRIES; ) {
      const { outcome, text } = await this.#crew.run(this.#thread, next, signal);
      signal.throwIfAborted();
      if (!this.#accepted && outcome !== 'done') throw new UserError(`No ${this.#form.what} was delivered. ${text}`);
      if (!this.#accepted && this.#faults.length < TRIES) await this.#checkText(text);
      if (this.#accepted) return (this.#accepted as { value: Value }).value;
      const prompt = this.#crew.text('plans/undelivered', { tool: this.#form.tool });
      next = { prompt, label: message.label, context: this.#faults.slice(-1) };
    }
    throw new UserError(
      `The model delivered no valid ${this.#form.what} in ${TRIES} tries. Try another model, or reword the request. The last fault: ${this.#faults.at(-1)}`,
    );
  }

  /** Some models write the JSON as their reply instead of calling the tool. */
  async #checkText(text: string): Promise<void> {
    try {
      await this.#check(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
    } catch {
      this.#faults.push(`${this.#form.tool} was not called.`);
    }
  }

  async #check(input: Record<string, unknown>): Promise<string | undefined> {
    try {
      this.#accepted = { value: await this.#form.accept(parseInput(this.#strict, input) as Input) };
      return undefined;
    } catch (error) {
      this.#faults.push(messageOf(error).replace(/ Call it again to this schema.*/s, ''));
      return this.#faults.at(-1);
    }
  }
}
