/** Up to about here, ripgrep spends longer on starting and joining its threads than they save: 8% of 200 turns. */
const SMALL = { files: 500, bytes: 5_000_000 };

/** What the last whole search of each folder found. */
const isSmall = new Map<string, boolean>();

/** The flags for a search of a folder: one thread if it is known to be small. */
export const threadsFor = (folder: string): string[] => (isSmall.get(folder) ? ['--threads=1'] : []);

/** Takes what `--stats` printed after a search that left out no kind of file. */
export function noteSize(folder: string, stats: string): void {
  const count = (unit: string): number => Number(stats.match(`\\n(\\d+) ${unit} searched\\n`)?.[1]);
  isSmall.set(folder, count('files') <= SMALL.files && count('bytes') <= SMALL.bytes);
}
