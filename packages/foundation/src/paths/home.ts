import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { realPath } from './resolve.ts';

export const userHomeOf = (env: NodeJS.ProcessEnv): string => realPath(resolve(env.HOME || homedir()));

/** Where tongs keeps its own files. */
export const homeOf = (env: NodeJS.ProcessEnv, userHome = userHomeOf(env)): string =>
  resolve(env.TONGS_HOME || join(userHome, '.tongs'));
