import { basename } from 'node:path';
import { messageOf, UserError } from '@tongs/foundation';
import { findProgram } from '@tongs/foundation/processes';
import { outputOf } from '../executors/index.ts';

export interface Engine {
  program: string;
  /** The flags that make the files a container writes belong to the user. */
  ownership: string[];
}

/** The first engine that answers. An installed client without a running engine does not count. */
export async function findEngine(wanted: string | undefined, env: NodeJS.ProcessEnv): Promise<Engine> {
  const problems: string[] = [];
  for (const name of wanted ? [wanted] : ['docker', 'podman']) {
    try {
      const program = findProgram(name, env);
      if (!program) throw new Error('not installed');
      return { program, ownership: ownershipFlags(program, await outputOf([program, 'info'], env)) };
    } catch (error) {
      problems.push(`${basename(name)}: ${messageOf(error).split('\n')[0]}`);
    }
  }
  throw new UserError(
    `The container executor needs Docker or Podman, and none answers (${problems.join('; ')}). Install or start one, or choose another executor.`,
  );
}

/** A rootless engine maps the container's root to the user. */
function ownershipFlags(program: string, info: string): string[] {
  const rootless = /^\s*rootless(: true)?$/m.test(info);
  const user = ['--user', `${process.getuid?.()}:${process.getgid?.()}`];
  if (!rootless) return user;
  return basename(program).includes('podman') || info.includes('buildahVersion')
    ? ['--userns=keep-id', ...user]
    : ['--user', '0:0'];
}
