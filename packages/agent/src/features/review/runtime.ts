import { resolve } from 'node:path';
import { loadUndo } from '@tongs/core/checkpoints';
import { readNow } from '@tongs/core/review';
import {
  type ChangeScope,
  externalKind,
  messageOf,
  parseScope,
  type ReviewCommand,
  type SlashResult,
  UserError,
} from '@tongs/foundation';
import { codeSpan } from '@tongs/foundation/markdown';
import { counted } from '@tongs/foundation/text';
import type { Host } from '../../host/host.ts';
import { crewOf } from '../plans/crew.ts';
import { ShownChange } from './shown-change.ts';

const MAX_NAMED = 10;
const SUBJECTS = {
  request: 'the last request',
  conversation: 'this conversation',
  branch: 'this branch',
  pull: 'the pull request',
};

export function wireReview(host: Host) {
  const { main, checkpoints, secrets, lifetime, text } = host;
  const { root } = main.tree;
  const shown = new ShownChange({
    call: { cwd: root, env: host.childEnv, signal: lifetime },
    history: async () => new (await loadUndo()).ChangeHistory(await checkpoints.recorder(), main.sessionId, lifetime),
    secrets,
  });

  let answered = Promise.resolve();
  /** In order, and always with an answer, which the screen waits for. */
  function answer(command: ReviewCommand): Promise<void> {
    answered = answered.then(async () => {
      const changes = await shown
        .take(command, (first) => main.emit({ type: 'changes', ...first }))
        .catch((error) => ({ of: command.of, root, files: [], notice: messageOf(error) }));
      main.emit({ type: 'changes', ...changes });
    });
    return answered;
  }

  async function review(scopes: ChangeScope[], focus: string, signal: AbortSignal): Promise<SlashResult> {
    const [scope = { scope: 'branch' }, ...others] = scopes;
    const changes = await shown.load(scope, signal);
    if (!changes.files.length) return others.length ? review(others, focus, signal) : { output: `${changes.notice}` };

    const { name, contextWindow } = await modelFor();
    const lineCount = (path: string): number => `${readNow(resolve(root, path)) ?? ''}`.split('\n').length;
    const files = changes.files.map((file) =>
      host.permissions.mayRead(resolve(root, file.path), main) ? file : { ...file, hunks: [] },
    );
    const subject = {
      files,
      focus,
      // At four characters to a token, this leaves three quarters of the window for reading.
      room: Math.min(contextWindow, 200_000),
      root: root === main.cwd ? undefined : root,
      ...(scope.scope === 'pull' ? { about: shown.about } : { lineCount }),
    };
    const { findFaults } = await import('./reviewer.ts');
    const { findings: raw, refuted, unread } = await findFaults(subject, { crew: crewOf(host), model: name, signal });
    const findings = raw.map((it) => ({ ...it, problem: secrets.mask(it.problem), failure: secrets.mask(it.failure) }));

    const named = unread.slice(0, MAX_NAMED).map(codeSpan).join(', ');
    const output = [
      `${findings.length ? counted(findings.length, 'finding') : 'No findings'} in ${counted(files.length - unread.length, 'file')} of ${SUBJECTS[scope.scope]}.${refuted ? ` ${refuted} more did not hold when checked.` : ''}`,
      ...findings.map(({ path, line, problem, failure }, at) =>
        `${at + 1}. ${codeSpan(`${path}:${line}`)} ${problem}\nFails when: ${failure}`.replaceAll('\n', '\n   '),
      ),
      unread.length > 0 &&
        `Not reviewed: ${named}${unread.length > MAX_NAMED ? ` and ${unread.length - MAX_NAMED} more` : ''}.`,
    ]
      .filter(Boolean)
      .join('\n\n');
    if (main.attended) main.emit({ type: 'changes', ...changes, files: [], findings });
    main.note(text('reminders/reviewed', { output }));
    return { output };
  }

  async function modelFor() {
    const { reviewModel } = host.workspace.settings;
    return reviewModel || externalKind(main.definition) ? host.gateway.resolve(reviewModel) : main.model;
  }

  return {
    answer,
    review(args: string, signal: AbortSignal): Promise<SlashResult> {
      const { of, words } = parseScope(args);
      if (words[0]?.startsWith('--'))
        throw new UserError(`/review does not know "${words[0]}". It takes --all and --branch[=BASE].`);
      return review(of ? [of] : [{ scope: 'request' }, { scope: 'branch' }], words.join(' '), signal);
    },
    reviewPull(args: string, signal: AbortSignal): Promise<SlashResult> {
      const [, name, focus = ''] = /^(?:#?(\d+\b|https?:\S+))?\s*(.*)$/s.exec(args) ?? [];
      if (!name && /^\S+$/.test(focus)) return review([{ scope: 'pull', base: focus }], '', signal);
      return review([name ? { scope: 'pull', base: name } : { scope: 'branch' }], focus, signal);
    },
  };
}
