import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { DiskCache } from '@tongs/foundation/cache';
import { realPath } from '@tongs/foundation/paths';
import { findProgram, runProgram } from '@tongs/foundation/processes';
import { withoutLogins } from './cleaning.ts';
import type { UserSetup } from './files.ts';
import type { Tool } from './settings.ts';

const TIMEOUT_MS = 20_000;
const URL_ALONE = /^(https?:\S+)$/gm;

/** Enough to find and start each tool. Others, such as `PYTHONPATH`, could lead it to the project's code. */
const PASSED =
  /^(HOME|XDG_\w+|JAVA_HOME|RUSTUP_\w+|(PYENV|ASDF|MISE|VOLTA|NVM|COREPACK)_\w+|GO(ROOT|ENV|PROXY|SUMDB))$/;
const OFFLINE = {
  COREPACK_ENABLE_NETWORK: '0',
  RUSTUP_AUTO_INSTALL: '0',
  GOTOOLCHAIN: 'local',
  npm_config_update_notifier: 'false',
  CARGO_HTTP_PROXY: 'none://none',
  CARGO_NET_RETRY: '0',
  COLUMNS: '1000',
};

export interface Inquiry {
  tool: Tool;
  programs: string[];
  args: string[];
  /** Its first group is a URL, or a bare host that speaks HTTPS. */
  answer: RegExp;
  /** For one that is slow to answer: the `User-Agent` of the programs that it is worth asking for. */
  onlyFor?: RegExp;
}

/** How to have each tool name the registry that it uses as it comes. None of these connects to anything. */
export const INQUIRIES: Inquiry[] = [
  { tool: 'npm', programs: ['npm', 'pnpm'], args: ['config', 'get', 'registry'], answer: URL_ALONE },
  { tool: 'yarn', programs: ['yarn'], args: ['config', 'get', 'registry'], answer: URL_ALONE },
  { tool: 'pip', programs: ['pip', 'pip3'], args: ['download', '--help'], answer: /\(default\s+(https?:[^\s)]+)/g },
  { tool: 'uv', programs: ['uv'], args: ['help', 'pip', 'install'], answer: /default:\s+<(https?:[^>]+)>/g },
  // The index keeps its files on another host, which only pip's source names.
  ...(['pip', 'uv'] as const).map((tool) => ({
    tool,
    programs: ['python3', 'python'],
    args: ['-I', '-c', 'from pip._internal.models.index import PyPI; print(PyPI.file_storage_domain)'],
    answer: /^([\w-]+(?:\.[\w-]+)+)$/gm,
  })),
  // It names the address that it fails to reach through a proxy of no known kind.
  { tool: 'cargo', programs: ['cargo'], args: ['search', 'none'], answer: /`(https?:[^`]+\/)config\.json`/g },
  {
    tool: 'go',
    programs: ['go'],
    args: ['env', 'GOPROXY', 'GOSUMDB'],
    answer: /(https?:[^\s,|]+|^[\w-]+(\.[\w-]+)+$)/gm,
  },
  {
    tool: 'maven',
    programs: ['mvn'],
    args: ['--batch-mode', '--offline', '-Dmaven.repo.local=.', 'none:none:0:none'],
    answer: /Cannot access \S+ \((https?:[^)]+)\)/g,
    onlyFor: /maven|java|gradle|coursier/i,
  },
];

/** Asks in an empty folder, once for each version of the program and of the user's `settings`. */
export async function inquire(
  { programs, args, answer }: Inquiry,
  { env: users, isWritable, home }: UserSetup,
  settings: string,
): Promise<string[]> {
  const isSafe = (path: string): boolean => isAbsolute(path) && !isWritable(realPath(path));
  const folders = (users.PATH ?? '').split(delimiter).filter(isSafe);
  const env = {
    ...Object.fromEntries(
      Object.entries(users).filter(([name, value = '']) => PASSED.test(name) && (!isAbsolute(value) || isSafe(value))),
    ),
    ...OFFLINE,
    PATH: folders.join(delimiter),
  };
  const program = programs
    .flatMap((name) => folders.flatMap((folder) => findProgram(join(folder, name), env) ?? []))
    .find(isSafe);
  // Tools look for settings in the folders above too.
  const temporary = [tmpdir(), '/var/tmp'].find(isSafe);
  if (!program || !temporary) return [];
  const cache = new DiskCache<string[]>(home, 'registries', 1024 * 1024);
  const key = JSON.stringify([program, statSync(program).mtimeMs, args, { ...env, PATH: '' }, settings]);
  const known = cache.get(key);
  if (known) return known;

  const cwd = mkdtempSync(join(temporary, 'tongs-registries-'));
  try {
    const options = {
      cwd,
      env: { ...env, CARGO_HOME: cwd, npm_config_cache: cwd },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    const { stdout, stderr } = await runProgram(program, args, options);
    const said = [...withoutLogins(`${stdout}\n${stderr}`).matchAll(answer)];
    const urls = [...new Set(said.map(([, url = '']) => (url.includes('://') ? url : `https://${url}`)))];
    cache.set(key, urls);
    return urls;
  } catch {
    // Its registry is then asked about like any other host.
    return [];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
