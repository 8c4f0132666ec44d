import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { type Tree, UserError } from '@tongs/foundation';
import { installedPath } from '@tongs/foundation/files';
import { shellQuote } from '@tongs/foundation/text';

const PACKAGES = { claude: '@anthropic-ai/claude-agent-sdk', codex: '@openai/codex-sdk' };
type VendorAgent = keyof typeof PACKAGES;

interface Project {
  tree: Tree;
  cwd: string;
  trusted: boolean;
}

/** Beside tongs, or in a trusted project: loading a package runs its code. */
function locate(agent: VendorAgent, { tree, cwd, trusted }: Project): string | undefined {
  const folders: string[] = [];
  for (let folder = installedPath('.'); !folders.includes(folder); folder = dirname(folder)) folders.push(folder);
  if (trusted) folders.push(cwd, tree.root);
  return folders.map((folder) => join(folder, 'node_modules', PACKAGES[agent])).find(existsSync);
}

export const installedAgents = (project: Project): string[] =>
  (['claude', 'codex'] as const).filter((agent) => locate(agent, project));

export function requireVendorPackage<Exports>(agent: VendorAgent, project: Project): Exports {
  const folder = locate(agent, project);
  if (!folder) {
    const name = PACKAGES[agent];
    throw new UserError(
      `The ${agent} agent needs the package ${name}. Install it: npm install ${besideTongs()} ${name}`,
    );
  }
  const manifest = join(folder, 'package.json');
  const entry = JSON.parse(readFileSync(manifest, 'utf8')).exports['.'];
  // The bundle has no `import()`. `require` takes an ES module too, but does not follow an `import` condition.
  return createRequire(manifest)(join(folder, entry.import ?? entry.default));
}

/** npm's flags for the place where tongs itself is installed. */
function besideTongs(): string {
  const own = installedPath('.');
  const holder = basename(dirname(own)) === 'node_modules' ? dirname(dirname(own)) : own;
  const isGlobal = basename(holder) === 'lib' && !existsSync(join(holder, 'package.json'));
  return isGlobal ? '-g' : `--prefix ${shellQuote(holder)}`;
}
