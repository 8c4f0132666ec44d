import { findProgram } from '@tongs/foundation/processes';
import { chosenExecutor } from '../../host/choices.ts';
import type { Feature, Host } from '../../host/host.ts';
import { announcer } from '../../loop/announcer.ts';

const STATE = 'announcedSandbox';
/** By then the first request has left. */
const WARM_UP_MS = 30;

/** Whether the commands that change something run in the sandbox, for all that is known before the first does. */
export function confinesCommands({ workspace, options, main, sandbox, childEnv }: Host): boolean {
  const chosen = chosenExecutor(workspace, options);
  if (chosen ? chosen !== 'sandbox' : main.mode !== 'auto') return false;
  return !sandbox.loaded?.fault && (process.platform === 'darwin' || !!findProgram('bwrap', childEnv));
}

/** Tells the model what works in the sandbox, and opens it while the model thinks. */
export const sandbox: Feature = (host) => {
  const { text, tools, lifetime } = host;
  let warmUp: NodeJS.Timeout | undefined;
  const warm = async (): Promise<void> => {
    const loaded = await host.sandbox.load();
    if (lifetime.aborted || !(await loaded.works())) return;
    // Judging the first command loads the shell's grammar, and reads the project's secret files.
    await host.permissions.judge(
      { tool: 'bash', input: {}, access: [{ kind: 'command', command: 'true', cwd: host.main.cwd }] },
      host.main,
    );
    // Undo's look comes first, since it watches the folders.
    await host.checkpoints.idle();
    if (!lifetime.aborted && host.checkpoints.lookout?.hasLooked) await loaded.warmUp(host.workspace.tree);
  };

  const tell = announcer('sandbox', STATE, (scope) => {
    if (!confinesCommands(host) || scope.mode === 'plan' || !tools.names(scope).includes('bash')) return;
    warmUp ??= setTimeout(() => warm().catch(() => {}), WARM_UP_MS).unref();
    const standing = scope.attended ? 'attended' : 'alone';
    if (scope.conversation.state(STATE) === standing) return;
    scope.note(text('reminders/sandbox', { attended: scope.attended, linux: process.platform === 'linux' }));
    scope.conversation.setState(STATE, standing);
  });
  return { hooks: [tell], close: async () => clearTimeout(warmUp) };
};
