import { parseArgs } from 'node:util';
import { messageOf, UserError } from '@tongs/foundation';

export interface CommitFlags {
  message?: string;
  all?: boolean;
  amend?: boolean;
}

const USAGE = 'Usage: /commit [-m MESSAGE] [--all] [--amend] [what to stress]';

/** `advice` is what the person typed beside the flags, for whoever writes the message. */
export function parseCommitFlags(words: string[]): CommitFlags & { advice: string } {
  const { values, positionals } = parse(withMessagesAttached(words));
  const advice = positionals.join(' ');
  if (!values.message) return { all: values.all, amend: values.amend, advice };
  // A message typed without quotes arrives as several words.
  const message = `${values.message.join('\n\n')} ${advice}`.trim();
  if (!message) throw new UserError(`The commit message is empty. ${USAGE}`);
  return { all: values.all, amend: values.amend, message, advice: '' };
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

function parse(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        message: { type: 'string', short: 'm', multiple: true },
        all: { type: 'boolean', short: 'a' },
        amend: { type: 'boolean' },
      },
    });
  } catch (error) {
    throw new UserError(`${messageOf(error).split(/\.\s/)[0]}. ${USAGE}`);
  }
}
