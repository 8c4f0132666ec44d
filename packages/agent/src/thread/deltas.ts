import type { Secrets } from '@tongs/foundation';

/** Pieces that follow each other faster than a screen is drawn are masked and shown together. */
const GATHER_MS = 30;

type Channel = 'text' | 'reasoning';

/** Shows a reply as it arrives. `flush` releases all, also what was held back as the possible start of a secret. */
export function maskedDeltas(secrets: Secrets, show: (channel: Channel, text: string) => void) {
  const stream = secrets.stream('known');
  let current: Channel = 'text';
  let gathered = '';
  let shownAt = Number.NEGATIVE_INFINITY;
  let timer: NodeJS.Timeout | undefined;

  const release = (all: boolean): void => {
    clearTimeout(timer);
    timer = undefined;
    const text = (gathered && stream.push(gathered)) + (all ? stream.flush() : '');
    gathered = '';
    if (!text) return;
    shownAt = performance.now();
    show(current, text);
  };
  return {
    push(channel: Channel, text: string): void {
      if (channel !== current) release(true);
      current = channel;
      gathered += text;
      if (performance.now() - shownAt >= GATHER_MS) release(false);
      else timer ??= setTimeout(release, GATHER_MS, false);
    },
    flush: (): void => release(true),
  };
}
