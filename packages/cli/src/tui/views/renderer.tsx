import { Box, type Instance, type RenderOptions, render } from 'ink';
import { Component, type ReactNode } from 'react';
import type { Frame, Point } from '../../terminal/screen.ts';
import type { State } from '../state/state.ts';
import { DialogView } from './dialog.tsx';
import { PagerView } from './pager.tsx';
import { Surface } from './parts.tsx';
import { Prompt } from './prompt.tsx';

function App({ state }: { state: State }): ReactNode {
  const [dialog] = state.dialogs;
  if (state.pager) return <PagerView pager={state.pager} state={state} />;
  return dialog && dialog.stage !== 'hidden' ? <DialogView dialog={dialog} state={state} /> : <Prompt state={state} />;
}

/** Ink's own boundary would leave a blank live area that still takes keys. */
class CrashBoundary extends Component<{ onCrash(error: unknown): void; children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onCrash(error);
  }

  override render(): ReactNode {
    return !this.state.crashed && this.props.children;
  }
}

/**
 * Returns the function that has Ink draw a state. Ink's `debug` mode hands over each whole frame at once, and the
 * `Screen` puts it on the terminal: that way new scrollback costs no render, and a reflow can be accounted for.
 */
export function createRenderer(onCrash: (error: unknown) => void): (state: State) => Frame {
  let output = '';
  const sink = {
    columns: 0,
    rows: 0,
    write(frame: string): void {
      output = frame;
    },
  };
  const stream = sink as unknown as NodeJS.WriteStream;
  const options: RenderOptions = {
    stdout: stream,
    stderr: stream,
    debug: true,
    interactive: false,
    patchConsole: false,
    isScreenReaderEnabled: false,
  };
  let ink: Instance | undefined;

  return (state) => {
    let cursor: Point | undefined;
    const placeCursor = (point: Point): void => {
      cursor = point;
    };
    const runOn: number[] = [];
    Object.assign(sink, state.size);
    const tree = (
      <Surface value={{ columns: state.size.columns, placeCursor, runOn }}>
        <Box flexDirection="column" width={state.size.columns}>
          <CrashBoundary onCrash={onCrash}>
            <App state={state} />
          </CrashBoundary>
        </Box>
      </Surface>
    );
    if (ink) ink.rerender(tree);
    else ink = render(tree, options);
    return { rows: output.split('\n'), cursor, runOn };
  };
}
