import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { installedPath } from '@tongs/foundation/files';
import { spawnOwned } from '@tongs/foundation/processes';
import type { Results, Source } from './tags.ts';

/**
 * tree-sitter in a process of its own, started by the first job. Unlike a thread, it takes all its memory
 * with it when it ends, and a grammar that crashes takes nothing else.
 */
export class SourceParser {
  readonly #env: NodeJS.ProcessEnv;
  #child: ChildProcess | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** One job at a time. Nothing if the process died of it. */
  async parse<Want extends keyof Results>(
    want: Want,
    sources: Source[],
    signal: AbortSignal,
  ): Promise<Results[Want][] | undefined> {
    this.#child ??= spawnOwned(process.execPath, [installedPath('dist/parser/parser.cjs')], {
      env: this.#env,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    const settled = new AbortController();
    const options = { signal: AbortSignal.any([signal, settled.signal]) };
    this.#child.send({ want, sources }, () => {});
    try {
      const died = once(this.#child, 'exit', options).then(() => []);
      const [results] = await Promise.race([once(this.#child, 'message', options), died]);
      if (!results) this.#child = undefined;
      return results;
    } finally {
      settled.abort();
    }
  }

  close(): void {
    this.#child?.kill('SIGKILL');
  }
}
