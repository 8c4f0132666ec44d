// Builds the package for `npm pack`, and for an install from a git URL or a folder.
import { basename } from 'node:path';
import { root, run } from './build/shell.mjs';

const { npm_command, npm_config_global, npm_config_install_links, npm_config_user_agent } = process.env;

// npm would link the command to its temporary clone, delete the clone, and report success.
if (npm_config_global === 'true' && npm_config_install_links !== 'true' && basename(root).startsWith('git-clone')) {
  console.error('To install tongs from a git URL, add --install-links: npm install --global --install-links URL');
  process.exit(1);
}

// The build itself runs `pnpm install`, which comes here again.
const insideInstall = npm_config_user_agent?.startsWith('pnpm/') && !['pack', 'publish'].includes(npm_command);
if (!insideInstall) run(process.execPath, ['scripts/build.mjs']);
