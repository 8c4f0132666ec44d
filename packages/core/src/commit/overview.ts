// A planned commit in words, and the person's last say on it.
import { type AgentScope, type Preview, type RunContext, ToolError } from '@tongs/foundation';
import { type CommitPlan, letterOf, type PlannedFile } from './plan.ts';

const MAX_LISTED_FILES = 200;
const MAX_NAMED_FILES = 10;
const BASES = { staged: 'what is staged', conversation: 'what this conversation changed', all: 'every change' };
const MIXED = 'also holds uncommitted changes that this conversation did not make';
const UNSURE = 'Changed while a command ran that did not name them, so perhaps by the user';
const DETAILS = { mixed: 'also has changes of yours', unsure: 'may be your own change' };

const inDoubt = ({ files }: CommitPlan, kind?: PlannedFile['doubt']): PlannedFile[] =>
  files.filter(({ doubt }) => doubt === kind);

const labelOf = (file: PlannedFile): string =>
  `${letterOf(file)} ${file.path}${file.asStaged && file.unstaged !== '.' ? ' (as staged)' : ''}`;

function named(lead: string, paths: string[]): string[] {
  const more = paths.length > MAX_NAMED_FILES ? ` and ${paths.length - MAX_NAMED_FILES} more` : '';
  return paths.length ? [`${lead}: ${paths.slice(0, MAX_NAMED_FILES).join(', ')}${more}`] : [];
}

function listed(heading: string, files: PlannedFile[]): string[] {
  const lines = files.slice(0, MAX_LISTED_FILES).map((file) => `  ${labelOf(file)}`);
  if (files.length > lines.length) lines.push(`  and ${files.length - lines.length} more`);
  return files.length ? [`${heading}:`, ...lines] : [];
}

const notesOn = ({ secrets, others, published }: CommitPlan): string[] => [
  ...(published ? ['Warning: the commit to amend has been pushed already.'] : []),
  ...named('Left out as secret', secrets),
  ...named("Left staged, as not this conversation's work", others),
];

/** Warnings come first, where a long list cannot hide them. */
export function describePlan(plan: CommitPlan): string {
  const { basis, amend, files } = plan;
  const sure = files.filter(({ doubt }) => doubt !== 'unsure');
  return [
    ...inDoubt(plan, 'mixed').map(({ path }) => `Warning: ${path} ${MIXED}. They would be committed too.`),
    ...notesOn(plan),
    ...listed(`${amend ? 'Added to the last commit' : 'Files'} (${BASES[basis]})`, sure),
    ...listed(UNSURE, inDoubt(plan, 'unsure')),
    ...(files.length ? [] : [amend ? 'Only the message changes.' : 'There is nothing new to commit.']),
  ].join('\n');
}

/** The modal of a commit. A rule or a mode can spare it, but never over somebody else's work. */
export class Proposal {
  readonly #plan: CommitPlan;
  readonly #message: string;
  readonly #notes: string[];
  readonly #check: () => Promise<void>;
  #shown = false;

  /** `check` throws if the commit could not be made, which spares the person the question. */
  constructor(plan: CommitPlan, message: string, check: () => Promise<void>, notes: string[] = []) {
    this.#plan = plan;
    this.#message = message;
    this.#check = check;
    this.#notes = notes;
  }

  async preview(): Promise<Preview> {
    const [plan, message] = [this.#plan, this.#message];
    await this.#check();
    this.#shown = true;
    const files = plan.files.map((file) => ({
      value: file.path,
      label: labelOf(file),
      detail: file.doubt && DETAILS[file.doubt],
    }));
    return {
      kind: 'text',
      text: [...this.#notes, describePlan(plan), '', 'Message:', message.replace(/^(?=.)/gm, '  ')].join('\n'),
      commit: { message, files, notes: [...this.#notes, ...notesOn(plan)] },
    };
  }

  /** The files and the message as the person left them, and what the report must add. `typed`: they asked just now. */
  async settle(
    { tool, title, typed }: { tool: string; title: string; typed: boolean },
    scope: AgentScope,
    context: RunContext,
  ): Promise<{ files: PlannedFile[]; message: string; remarks: string[] }> {
    const plan = this.#plan;
    const { callId, signal, confined } = context;
    const [mixed, unsure] = (['mixed', 'unsure'] as const).map((kind) => inDoubt(plan, kind).map(({ path }) => path));
    let answer: Pick<RunContext, 'amended' | 'without'> = context;
    if (!this.#shown && scope.attended && (mixed?.length || (typed && (confined || unsure?.length)))) {
      const reason = plan.files.some(({ doubt }) => doubt)
        ? 'Some of these changes may be your own.'
        : 'Undo can take it back.';
      const preview = await this.preview();
      const given = await scope.ask(
        { kind: 'permission', callId, tool, title, risk: 'caution', reason, preview },
        signal,
      );
      if (!given || given.decision === 'deny')
        throw new ToolError(`Nothing was committed: the user declined. ${given?.note ?? ''}`.trim());
      answer = given;
    }
    if (!this.#shown && mixed?.length) {
      throw new ToolError(
        `Nothing was committed: ${mixed.join(', ')} ${MIXED}. The user can run \`git commit\` themselves, or type /commit --all.`,
      );
    }

    const without = new Set(answer.without);
    const message = (answer.amended ?? this.#message).trim();
    if (!message) throw new ToolError('Nothing was committed: the user left the message empty.');
    const remarks = [
      ...notesOn(plan),
      ...named('The user left out', [...without]),
      ...named(UNSURE, this.#shown ? [] : (unsure ?? [])),
    ];
    return { files: plan.files.filter(({ path }) => !without.has(path)), message, remarks };
  }
}
