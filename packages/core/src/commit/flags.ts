import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf, UserError } from '@tongs/foundation';

export interface CommitFlags {
  message?: string;
  all?: boolean;
  amend?: boolean;
}

export interface PullRequestFlags {
  all?: boolean;
  base?: string;
  draft?: boolean;
}

const ALL = { type: 'boolean', short: 'a' } as const;
const USAGE = 'Usage: /commit [-m MESSAGE] [--all] [--amend] [what to stress]';

/** `advice` is what the person typed beside the flags, for whoever writes the message. */
export function parseCommitFlags(words: string[]): CommitFlags & { advice: string } {
  const { values, positionals } = parse(withMessagesAttached(words), USAGE, {
    message: { type: 'string', short: 'm', multiple: true },
    all: ALL,
    amend: { type: 'boolean' },
  });
  const advice = positionals.join(' ');
  if (!values.message) return { all: values.all, amend: values.amend, advice };
  // A message typed without quotes arrives as several words.
  const message = `${values.message.join('\n\n')} ${advice}`.trim();
  if (!message) throw new UserError(`The commit message is empty. ${USAGE}`);
  return { all: values.all, amend: values.amend, message, advice: '' };
}

export function parsePullRequestFlags(words: string[]): PullRequestFlags & { advice: string } {
  const { values, positionals } = parse(words, 'Usage: /pr [--base BRANCH] [--draft] [--all] [what to stress]', {
    all: ALL,
    base: { type: 'string', short: 'B' },
    draft: { type: 'boolean', short: 'd' },
  });
  return { ...values, advice: positionals.join(' ') };
}

/** `parseArgs` refuses a separate value that starts with a dash, as a list of changes does. */
function withMessagesAttached(words: string[]): string[] {
  const takesNext = (index: number): boolean =>
    /^(?:-a?m|--message)$/.test(words[index] ?? '') && /^-.*\s/.test(words[index + 1] ?? '');
  return words.flatMap((word, index) => {
    if (takesNext(index - 1)) return [];
    return takesNext(index) ? `${word}${word === '--message' ? '=' : ''}${words[index + 1]}` : word;
  });
}

function parse<Options extends ParseArgsConfig['options']>(args: string[], usage: string, options: Options) {
  try {
    return parseArgs({ args, allowPositionals: true, options });
  } catch (error) {
    throw new UserError(`${messageOf(error).split(/\.\s/)[0]}. ${usage}`);
  }
}
