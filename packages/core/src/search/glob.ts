import { statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type AgentScope, type PreparedCall, ToolError } from '@tongs/foundation';
import { locate, locateExisting, missing, nameFrom } from '../files/location.ts';
import { remarkOnLinks } from './links.ts';
import { listing } from './listing.ts';
import { globMatcher, splitGlob } from './pattern.ts';
import { ripgrep } from './ripgrep.ts';
import type { GlobInput, SearchPorts } from './tools.ts';

const PAGE = 200;
const MAX_FILES = 20_000;

export function prepareGlob(input: GlobInput, scope: AgentScope, ports: SearchPorts): PreparedCall {
  const { pattern, path, offset = 0 } = input;
  if (!pattern) throw new ToolError('The pattern is empty. Use "*" to list every file.');
  const base = locateExisting(path || '.', scope, ports.userHome, ports.onHost);
  const { folder, rest } = splitGlob(pattern);
  const spelt = locate(folder, { tree: scope.tree, cwd: resolve(scope.cwd, base.name) }, ports.userHome).path;
  const start = ports.onHost?.(spelt) ?? spelt;
  return {
    title: `Glob ${pattern}${base.name === '.' ? '' : ` in ${base.name}`}`,
    access: [{ kind: 'read', path: start }],
    async run({ signal }) {
      if (!statSync(base.path, { throwIfNoEntry: false })) throw missing(base);
      const stats = statSync(start, { throwIfNoEntry: false });
      const found = stats?.isFile() && start !== base.path ? [start] : [];
      if (stats?.isDirectory()) {
        const matches = globMatcher(rest);
        const onRecord = (file: string): boolean => !matches(file) || found.push(join(start, file)) < MAX_FILES;
        await ripgrep(['--files'], { cwd: start, env: ports.env, signal, separator: '\0', onRecord });
      }
      const names = found
        .filter((file) => ports.mayRead(file, scope, start))
        .map((file) => nameFrom(scope, join(spelt, relative(start, file))));
      const withheld = found.length - names.length;
      const text = names.length
        ? listing(names.sort(), offset, PAGE, found.length < MAX_FILES)
        : 'No files match. Ignored files are left out, unless the path names their folder.';
      const top = { path: start, name: nameFrom(scope, spelt) };
      const links = remarkOnLinks(top, names.length > 0, (inner) => ports.mayRead(inner, scope, start));
      return {
        text: (withheld ? `${text}\n[Secret or denied files left out: ${withheld}.]` : text) + links,
        details: { kind: 'search', matches: names.length },
      };
    },
  };
}
