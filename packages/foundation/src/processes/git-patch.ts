/** Makes git print a patch in the one form that is read here, whatever the user's settings say. */
export const PLAIN_DIFF = ['--no-color', '--no-ext-diff', '--no-textconv', '--src-prefix=a/', '--dst-prefix=b/', '-M'];

/** For each file of a patch, the lines that it adds. A line that was only moved or indented is not one. */
export function addedLines(patch: string): { path: string; lines: string[] }[] {
  // Only a line feed ends a line of a patch.
  return `\n${patch}`.split('\ndiff --git ').flatMap((section) => {
    const start = section.indexOf('\n@@ ');
    const path = /\n\+\+\+ "?b\/(.*?)"?\t?$/.exec(section.slice(0, Math.max(start, 0)))?.[1];
    if (!path) return [];
    const all = section.slice(start).split('\n');
    const marked = (mark: string): string[] => all.flatMap((line) => (line[0] === mark ? line.slice(1) : []));
    const removed = new Set(marked('-').map((line) => line.trim()));
    return { path, lines: marked('+').filter((line) => !removed.has(line.trim())) };
  });
}
