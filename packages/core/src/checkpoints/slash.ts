import { resolve } from 'node:path';
import { type HookContext, type LoggedMessage, type SlashResult, UserError } from '@tongs/foundation';
import { codeSpan, fenced } from '@tongs/foundation/markdown';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import { splitArguments } from '../skill-runs/shell-text.ts';
import { ChangeHistory, type UndoOptions } from './history.ts';
import type { Recorder } from './recorder.ts';
import {
  describeDiff,
  describeNoDiff,
  describeReport,
  hasFailed,
  listReport,
  listRows,
  reportRows,
  type Verb,
  type Voice,
} from './report.ts';
import type { Report } from './restore.ts';

const VOICE: Voice = { prefix: '/', quote: codeSpan };
const PARTS = { both: 'Code and conversation', code: 'Code only', conversation: 'Conversation only' };
const RESTORE_FLAGS = ['--dry-run', '--force', '--skip-conflicts'];
const UNDO_FLAGS = [...RESTORE_FLAGS, '--background', '--only-named'];
const MAX_NAMED_FILES = 4;

interface Request {
  id: number;
  text: string;
  files: string[];
}

function wordsOf(words: string[], command: string, allowed: string[]): Set<string> {
  const stray = words.find((word) => !allowed.includes(word));
  if (stray) throw new UserError(`/${command} does not know "${stray}". It takes ${allowed.join(', ')}.`);
  return new Set(words);
}

const optionsOf = (words: Set<string>): UndoOptions => ({
  onlyNamed: words.has('--only-named'),
  dryRun: words.has('--dry-run'),
  background: words.has('--background'),
  onConflict: words.has('--force') ? 'force' : words.has('--skip-conflicts') ? 'skip' : 'stop',
});

/** /undo, /redo, /diff and /rewind. */
export class UndoCommands {
  readonly #recorder: Recorder;
  readonly #context: HookContext;
  readonly #history: ChangeHistory;
  readonly #onRewound: () => Promise<void>;

  constructor(recorder: Recorder, context: HookContext, onRewound: () => Promise<void>) {
    this.#onRewound = onRewound;
    this.#recorder = recorder;
    this.#context = context;
    this.#history = new ChangeHistory(recorder, context.scope.sessionId, context.signal);
  }

  async undo(args: string): Promise<SlashResult> {
    const { flags, paths } = this.#parse(args, 'undo', UNDO_FLAGS);
    const report = await this.#undoing(
      'undo',
      optionsOf(flags),
      (chosen) => this.#history.undo({ ...chosen, paths }),
      !paths.length,
    );
    return report && this.#result(report, describeReport('undo', report, VOICE));
  }

  async redo(args: string): Promise<SlashResult> {
    const options = optionsOf(wordsOf(splitArguments(args), 'redo', RESTORE_FLAGS));
    const report = await this.#askingOnConflict('redo', options, (chosen) =>
      this.#history.redo({ ...chosen, withConversation: true }),
    );
    const output = describeReport('redo', report, VOICE);
    if (report.head === undefined) return this.#result(report, output);
    this.#context.scope.conversation.rewindTo(report.head);
    await this.#onRewound();
    return { output: `${output}\n\nThe conversation is back where it was before the rewind.` };
  }

  async diff(args: string, mask: (text: string) => string): Promise<SlashResult> {
    const { flags, paths } = this.#parse(args, 'diff', ['--all']);
    await this.#recorder.idle();
    const diffs = await this.#history.diff({ all: flags.size > 0, paths });
    return { output: diffs.length ? fenced(mask(describeDiff(diffs)), 'diff') : describeNoDiff({ paths }) };
  }

  async rewind(args: string): Promise<SlashResult> {
    const [, number, rest = ''] = args.match(/^(\d+)?(.*)$/s) ?? [];
    const words = wordsOf(splitArguments(rest), 'rewind', [...Object.keys(PARTS), ...UNDO_FLAGS]);
    const options = optionsOf(words);
    const { scope } = this.#context;
    const requests = this.#requests();
    if (!requests.length) return { output: 'There is no request to go back to.' };
    if (!number && !scope.attended) return { output: listRequests(requests) };

    const request = number ? requests[Number(number) - 1] : await this.#pickRequest(requests);
    if (number && !request)
      throw new UserError(`There is no request ${number}. Give 1, the latest, to ${requests.length}.`);
    const given = Object.keys(PARTS).find((part) => words.has(part));
    const part = request && (given ?? (scope.attended && !options.dryRun ? await this.#pickPart(request) : 'both'));
    return part ? this.#goBack(request, part, options) : undefined;
  }

  async #goBack(request: Request, part: string, options: UndoOptions): Promise<SlashResult> {
    const { scope } = this.#context;
    const { conversation, sessionId } = scope;
    const rewound = part === 'code' ? undefined : { head: conversation.head ?? request.id };
    const paragraphs: string[] = [];
    let report: Report | undefined;
    if (part !== 'conversation') {
      report = await this.#undoing('rewind', options, (chosen) => this.#history.rewind(request.id, chosen, rewound));
      if (!report) return undefined;
      paragraphs.push(describeReport('rewind', report, VOICE));
      const stands = report.outcome === 'done' || report.outcome === 'partial';
      if (!stands || !rewound) return this.#result(report, paragraphs.join('\n\n'));
    } else if (options.dryRun) return { output: 'Dry run. The rewind would change no files.' };
    else this.#recorder.ledger.markUndone(sessionId, {}, { changes: [], rewound });

    conversation.rewindBefore(request.id);
    await this.#onRewound();
    scope.emit({ type: 'draft', text: request.text });
    return this.#result(
      report,
      [`The conversation is back before “${codeSpan(titleOf(request))}”.`, ...paragraphs].join('\n\n'),
    );
  }

  #parse(args: string, command: string, allowed: string[]): { flags: Set<string>; paths: string[] } {
    const words = splitArguments(args);
    const paths = words
      .filter((word) => !word.startsWith('--'))
      .map((word) => resolve(this.#context.scope.cwd, word.replace(/^@/, '')));
    return {
      flags: wordsOf(
        words.filter((word) => word.startsWith('--')),
        command,
        allowed,
      ),
      paths,
    };
  }

  /** A script learns of a failure from the exit code. */
  #result(report: Report | undefined, output: string): SlashResult {
    if (report && hasFailed(report) && !this.#context.scope.attended) throw new UserError(output);
    return { output };
  }

  /** Asks first about changes that may be the person's own. Nothing if they call it off. */
  async #undoing(verb: Verb, options: UndoOptions, attempt: (options: UndoOptions) => Promise<Report>, mayAsk = true) {
    const { scope, signal } = this.#context;
    const asks = mayAsk && scope.attended && !options.dryRun && !options.onlyNamed;
    const rows = asks ? reportRows(await attempt({ ...options, dryRun: true, onConflict: 'force' })) : [];
    const body = listRows(
      rows.filter(({ doubtful }) => doubtful),
      VOICE,
    );
    if (!body) return this.#askingOnConflict(verb, options, attempt);
    const choices = [
      { value: 'all', label: `They are the agent's: ${verb} them too` },
      { value: 'named', label: `Leave these, and ${verb} the rest` },
      { value: 'stop', label: 'Change nothing' },
    ];
    const title = 'These changed during a command that did not name them. Were they your own edits?';
    const answer = await scope.ask({ kind: 'choice', title, body, choices }, signal);
    if (answer !== 'all' && answer !== 'named') return undefined;
    return this.#askingOnConflict(verb, { ...options, onlyNamed: answer === 'named' }, attempt);
  }

  /** Newest first. A message that steered a running request is no request. Those that an old fork inherited have no record. */
  #requests(): Request[] {
    const files = this.#history.filesByRequest();
    const [firstRecorded = Number.POSITIVE_INFINITY] = files.keys();
    const requestOf = ({ id, message }: LoggedMessage): Request[] =>
      message.role === 'user' && message.typed !== undefined && (files.has(id) || id < firstRecorded)
        ? [{ id, text: message.typed, files: files.get(id) ?? [] }]
        : [];
    const requests: Request[] = [];
    for (const logged of this.#context.scope.conversation.history('newest')) requests.push(...requestOf(logged));
    return requests;
  }

  async #pickRequest(requests: Request[]): Promise<Request | undefined> {
    const { scope, signal } = this.#context;
    const choices = requests.map((request) => ({
      value: `${request.id}`,
      label: titleOf(request),
      detail: filesOf(request),
    }));
    const answer = await scope.ask(
      { kind: 'choice', title: 'Go back to before which request?', choices, filterable: true },
      signal,
    );
    return requests.find(({ id }) => `${id}` === answer);
  }

  async #pickPart(request: Request): Promise<string | undefined> {
    const { scope, signal } = this.#context;
    const preview = await this.#history.rewind(request.id, { dryRun: true, onConflict: 'skip' });
    const files = listReport(preview, VOICE);
    const body = files
      ? `Going back in the code would change these files:\n\n${files}`
      : 'No files have changed since.';
    const choices = Object.entries(PARTS).map(([value, label]) => ({ value, label }));
    const answer = await scope.ask(
      { kind: 'choice', title: `Go back to before: ${titleOf(request)}`, body, choices },
      signal,
    );
    return Object.keys(PARTS).find((part) => part === answer);
  }

  async #askingOnConflict<Result extends Report>(
    verb: Verb,
    options: UndoOptions,
    attempt: (options: UndoOptions) => Promise<Result>,
  ): Promise<Result> {
    const report = await attempt(options);
    const { scope, signal } = this.#context;
    if (report.outcome !== 'blocked' || options.dryRun || !scope.attended) return report;
    const choices = [
      { value: 'stop', label: 'Change nothing' },
      { value: 'skip', label: `Leave these files, and ${verb} the rest` },
      ...(report.conflicts.length ? [{ value: 'force', label: 'Overwrite these files too' }] : []),
    ];
    const title = report.conflicts.length
      ? `Later edits overlap what the ${verb} would write`
      : `The ${verb} needs content that is lost`;
    const answer = await scope.ask({ kind: 'choice', title, body: listReport(report, VOICE), choices }, signal);
    return answer === 'skip' || answer === 'force' ? attempt({ ...options, onConflict: answer }) : report;
  }
}

const titleOf = ({ text }: Request): string => truncated(collapseSpace(text.trim()), 80);

function filesOf({ files }: Request): string {
  const more = files.length > MAX_NAMED_FILES ? ` and ${files.length - MAX_NAMED_FILES} more` : '';
  return files.length ? files.slice(0, MAX_NAMED_FILES).join(', ') + more : 'no files changed';
}

function listRequests(requests: Request[]): string {
  const lines = requests.map((request, i) => `${i + 1}. ${codeSpan(titleOf(request))}: ${codeSpan(filesOf(request))}`);
  return `${lines.join('\n')}\n\nGo back to before one with \`/rewind NUMBER [both|code|conversation]\`.`;
}
