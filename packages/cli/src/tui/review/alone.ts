import { constants } from 'node:os';
import { type ChangeScope, type Changes, messageOf, type ReviewCommand } from '@tongs/foundation';
import { openInEditor } from '../../terminal/external-editor.ts';
import { Screen } from '../../terminal/screen.ts';
import { type Background, choosePalette } from '../../terminal/style.ts';
import { Terminal } from '../../terminal/terminal.ts';
import { ReviewScreen } from './screen.ts';

interface Source {
  of: ChangeScope;
  /** There is no other scope to switch to. */
  only?: boolean;
  /** Where the paths in the comments start. */
  cwd: string;
  answer(command: ReviewCommand): Promise<Changes>;
}

/** The review screen without a conversation around it. Resolves to the message, if the person sends their comments. */
export function runReview(
  { of, only, cwd, answer }: Source,
  env: NodeJS.ProcessEnv,
  theme?: string,
): Promise<string | undefined> {
  let screen: Screen | undefined;
  let background: Background | undefined;
  const paint = (): void => {
    if (!terminal.held) return;
    choosePalette(env, theme, background);
    terminal.setFullScreen(true);
    screen ??= new Screen(terminal.write);
    screen.paint(review.frame());
  };
  const repaint = (): void => {
    terminal.setFullScreen(false);
    screen = undefined;
    paint();
  };
  const terminal = new Terminal((inputs) => {
    for (const input of inputs) {
      if (input.type === 'report') background = input.report.background ?? background;
      else if (terminal.held) review.press(input.key);
    }
    paint();
  }, repaint);

  let end = (_message?: string): void => {};
  const review = new ReviewScreen({
    cwd: () => cwd,
    size: () => terminal.size,
    send: (command) =>
      void answer(command)
        .catch((error) => ({ of: command.of, root: cwd, files: [], notice: messageOf(error) }))
        .then((changes) => {
          review.show(changes);
          paint();
        }),
    close(message) {
      terminal.release();
      end(message);
    },
    async edit(path, line) {
      terminal.release();
      await openInEditor(path, env, line).finally(() => {
        terminal.hold();
        repaint();
      });
    },
  });
  // Exiting gives the terminal back, which the signals' own ending would not.
  for (const signal of ['SIGHUP', 'SIGTERM'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  review.open(of, { only });
  paint();
  return new Promise((resolve) => {
    end = resolve;
  });
}
