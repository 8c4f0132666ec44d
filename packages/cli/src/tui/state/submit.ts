import { looksLikeCommand, type SlashCommandInfo, type UserInput } from '@tongs/foundation';
import { table } from '@tongs/foundation/markdown';
import { keySheet } from '../bindings.ts';
import { notice } from '../transcript/block.ts';
import { diffCommand, openReview } from './review.ts';
import { print, type State, type Step, send } from './state.ts';

const HISTORY_ENTRIES = 2000;

export type Delivery = 'steer' | 'follow_up' | 'redirect';

const quit = (state: State): Step => [state, { type: 'quit' }];

/** The commands that concern only the terminal. All others are the agent's. */
const OWN_COMMANDS: (SlashCommandInfo & { run(state: State): Step })[] = [
  {
    name: 'copy',
    description: 'Copy the last reply',
    run: (state) => [
      state,
      state.lastReply
        ? { type: 'copy', text: state.lastReply }
        : print(notice('info', 'There is no reply to copy yet.')),
    ],
  },
  {
    name: 'detach',
    description: 'Leave, and let the work go on as a job',
    run: (state) => [state, { type: 'detach' }],
  },
  {
    name: 'diff',
    description: 'Review what was changed: revert parts, or comment',
    argumentHint: '[--all | --branch[=BASE]] [PATH...]',
    run: openReview,
  },
  { name: 'exit', description: 'Leave tongs', run: quit },
  {
    name: 'help',
    description: 'List the commands and keys',
    run: (state) => [state, print({ kind: 'markdown', text: help(state) })],
  },
  {
    name: 'pause',
    description: 'Hold the work at the next tool boundary',
    run: (state) => [state, state.status.busy ? send({ type: 'pause' }) : print(notice('info', 'Nothing is running.'))],
  },
  { name: 'quit', description: 'Leave tongs', run: quit },
];

export function allCommands({ commands }: State): SlashCommandInfo[] {
  const agents = commands.filter(({ name }) => !OWN_COMMANDS.some((own) => own.name === name));
  return [...OWN_COMMANDS, ...agents].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function help(state: State): string {
  const commands = allCommands(state).map(({ name, description }) => [`\`/${name}\``, description]);
  const keys = keySheet().map(([key, does]) => [`\`${key}\``, does]);
  return `${table(['Command', 'Does'], commands)}\n\n${table(['Key', 'Does'], keys)}`;
}

export function submit(before: State, input: UserInput, delivery: Delivery): Step {
  const text = input.text.trim();
  const history = [...before.history.filter((entry) => entry !== text).slice(-HISTORY_ENTRIES), text];
  const state = { ...before, history, recall: undefined };
  const own = OWN_COMMANDS.find(({ name }) => text.toLowerCase() === `/${name}`);
  if (own) return own.run(state);
  if (/^(exit|quit)$/i.test(text) && !state.status.busy) return quit(state);
  const diff = diffCommand(state, text);
  if (diff) return diff;

  // Only the agent knows the secrets, so the stored history takes its masked copy.
  const remember = send({ type: 'get_masked', text });
  if (/^!\s*\S/.test(text))
    return [
      state,
      ...(delivery === 'redirect' ? [send({ type: 'stop' })] : []),
      send({ type: 'shell', command: text.slice(1).trim(), interactive: true }),
      remember,
    ];
  return [...sendMessage(state, { ...input, text }, delivery), remember];
}

export function sendMessage(state: State, input: UserInput, delivery: Delivery): Step {
  const { text } = input;
  const shown = looksLikeCommand(text);
  return [
    { ...state, sent: state.status.busy ? state.sent : { text, shown } },
    ...(shown && !state.status.busy ? [print({ kind: 'user', text })] : []),
    send({ type: 'prompt', ...input, delivery }),
    ...(state.status.paused && !shown ? [send({ type: 'resume' })] : []),
  ];
}
