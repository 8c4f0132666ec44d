import {
  type CommandSpec,
  type Executor,
  messageOf,
  type RunningCommand,
  ToolError,
  UserError,
} from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import {
  type Keeper,
  launch,
  outputOf,
  type Shell,
  shellScript,
  startKeeper,
  unattendedEnv,
} from '../executors/index.ts';
import { type Engine, findEngine } from './engine.ts';
import { KEEP, RUN, STOP } from './scripts.ts';

export interface ContainerOptions {
  shell: Shell;
  settings(): { image?: string; engine?: string; network?: boolean } | undefined;
  /** Each is mounted at its own path. */
  folders(): string[];
}

interface Container {
  program: string;
  name: string;
  keeper: Keeper;
}

/** Runs all commands in one container, which starts with the first and is removed when tongs ends. */
export class ContainerExecutor implements Executor {
  readonly kind = 'container';
  readonly #options: ContainerOptions;
  /** By the worktree that it serves. The project's has no key. */
  readonly #containers = new Map<string, Promise<Container>>();
  #engine: Engine | undefined;

  constructor(options: ContainerOptions) {
    this.#options = options;
  }

  /** Throws a `UserError` if the engine or the image setting is missing. */
  async check(): Promise<{ engine: Engine; image: string }> {
    const { settings, shell } = this.#options;
    this.#engine ??= await findEngine(settings()?.engine, shell.env);
    const image = settings()?.image;
    if (image && !image.startsWith('-')) return { engine: this.#engine, image };
    throw new UserError(
      'The container executor needs an image. Set one in your settings, such as "container": { "image": "node:22" }.',
    );
  }

  async start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
    const { shell } = this.#options;
    const { program, name } = await this.#containerFor(spec.tree.root, signal);
    const id = randomHex(12);
    const flags = [
      ...(spec.terminal ? ['-it'] : spec.takesInput ? ['-i'] : []),
      ...Object.entries(unattendedEnv(spec)).map(([key, value]) => `--env=${key}=${value}`),
      `--workdir=${spec.cwd}`,
    ];
    const script = ['sh', '-c', RUN, 'sh', id, spec.terminal ? 'terminal' : 'piped', shell.name() ?? ''];
    const argv = [program, 'exec', ...flags, name, ...script, ...shellScript(spec).args];
    const running = await launch({ argv, env: shell.env, reportsOn: 2 }, spec, signal);
    return {
      ...running,
      async stop() {
        // This fails only if the container is gone, and its processes with it.
        await outputOf([program, 'exec', name, 'sh', '-c', STOP, 'sh', id], shell.env).catch(() => {});
        await running.stop();
      },
    };
  }

  async close(): Promise<void> {
    const containers = [...this.#containers.values()];
    this.#containers.clear();
    await Promise.allSettled(containers.map(async (container) => (await container).keeper.close()));
  }

  /** Mounts cannot be added later, so a sub-agent's worktree gets a container of its own. */
  async #containerFor(root: string, signal: AbortSignal): Promise<Container> {
    const folders = this.#options.folders();
    const key = folders.some((folder) => isInside(root, folder)) ? '' : root;
    const starting = this.#containers.get(key) ?? this.#create(key ? [...folders, key] : folders, signal);
    this.#containers.set(key, starting);
    try {
      const container = await starting;
      if (!container.keeper.alive) throw new Error('it has stopped. The next command starts a new one');
      return container;
    } catch (error) {
      this.#containers.delete(key);
      throw new ToolError(`The command did not run, because there is no container: ${messageOf(error)}`);
    }
  }

  async #create(folders: string[], signal: AbortSignal): Promise<Container> {
    const { settings, shell } = this.#options;
    const { engine, image } = await this.check();
    const name = `tongs-${randomHex(12)}`;
    const flags = [
      ...[
        '--rm',
        '--interactive',
        `--name=${name}`,
        '--security-opt=no-new-privileges',
        '--security-opt=label=disable',
      ],
      ...(settings()?.network ? [] : ['--network=none']),
      ...engine.ownership,
      ...folders.map(bindFlag),
      ...['--env=HOME=/tmp', '--entrypoint=sh'],
    ];
    const keeper = await startKeeper([engine.program, 'run', ...flags, image, '-c', KEEP], shell.env, signal);
    return { program: engine.program, name, keeper };
  }
}

/** `--volume` cannot hold a colon, and `--mount` is a CSV record. */
function bindFlag(folder: string): string {
  if (!folder.includes(':')) return `--volume=${folder}:${folder}`;
  const field = (text: string): string => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return `--mount=type=bind,${field(`source=${folder}`)},${field(`target=${folder}`)}`;
}
