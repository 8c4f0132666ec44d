import type { AgentHook, SlashCommand } from '@tongs/foundation';
import { codeSpan } from '@tongs/foundation/markdown';
import type { Feature } from '../../host/host.ts';
import { branchAt } from '../interaction/branch.ts';
import type { Judge } from './until.ts';

const UNTIL = 'until';

/** What lets work go on with nobody there: a check that decides when it is done, rival attempts, and patience. */
export const jobs: Feature = (host) => {
  const { main, options, text } = host;
  let flag = options.until;
  let loading: Promise<Judge> | undefined;
  const judge = (): Promise<Judge> => {
    loading ??= import('./until.ts').then(({ Judge }) => new Judge(host));
    return loading;
  };
  const check = (): string | undefined => flag ?? main.conversation.state<string>(UNTIL);

  const until: AgentHook = {
    name: UNTIL,
    beforeAgent(_, { scope }) {
      const command = scope === main && check();
      if (!command) return undefined;
      // A conversation that a budget has stopped goes on under the same check.
      main.conversation.setState(UNTIL, command);
      scope.note(text('reminders/until', { command }));
      return judge().then((loaded) => loaded.begin(scope));
    },
    afterAgent({ reply }, context) {
      const command = check();
      if (!command || (context.scope !== main && !loading)) return undefined;
      return judge().then((loaded) => loaded.decide(command, reply, context));
    },
  };
  const patience: AgentHook = {
    name: 'outage',
    onError: async (failure, context) => (await import('./outage.ts')).waitOut(failure, context),
  };

  let noted: string | undefined;
  const place: AgentHook = {
    name: 'place',
    beforeTurn({ turn }, { scope }) {
      if (turn > 1) return undefined;
      const branch = branchAt(main.cwd);
      if (noted !== `${scope.sessionId} ${branch}`) host.workspace.conversations.notePlace(scope.sessionId, branch);
      noted = `${scope.sessionId} ${branch}`;
      return undefined;
    },
  };

  const slashCommands: SlashCommand[] = [
    {
      name: UNTIL,
      description: 'Count the work as done only when a command exits with 0',
      argumentHint: '[COMMAND | off]',
      immediate: true,
      run(given) {
        if (given) {
          flag = undefined;
          main.conversation.setState(UNTIL, given === 'off' ? '' : given);
        }
        const command = check();
        return { output: command ? `The work is done only when ${codeSpan(command)} passes.` : 'There is no check.' };
      },
    },
    {
      name: 'best-of',
      description: 'Have several models attempt a task, judged by the /until check',
      argumentHint: '<MODEL,MODEL,...> <task>',
      async run(args, context) {
        const [{ bestOf }, parts] = [await import('./best-of.ts'), { host, judge: await judge() }];
        const setRerun = (rerun: string): void => main.emit({ type: 'status', status: { rerun } });
        setRerun(host.secrets.mask(`/best-of ${args}`));
        return { result: await bestOf(args, check(), parts, context).finally(() => setRerun('')) };
      },
    },
  ];
  return { hooks: [until, place, ...(options.job ? [patience] : [])], slashCommands: () => slashCommands };
};
