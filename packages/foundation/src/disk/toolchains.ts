import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { foldersDownTo, isInside, isSecretFile, readableEntries, realPath } from '../paths/index.ts';

/** Where version managers keep their installations and their choice of version, from the home folder. */
const IN_HOME = [
  ...['.nvm', '.fnm', '.volta', '.nodenv', '.pyenv', '.rbenv', '.rvm', '.goenv', '.jenv', '.asdf', '.rustup'],
  ...['.sdkman', '.ghcup', '.opam', '.jdks', '.local/pipx', '.virtualenvs', '.conda/envs', '.local/state/mise'],
  ...['miniconda3', 'anaconda3', 'miniforge3', 'mambaforge', 'micromamba', 'Android/Sdk', 'Library/Android/sdk'],
  ...['mise', 'fnm', 'pipx', 'virtualenvs', 'uv/python', 'uv/tools', 'gem'].map((name) => `.local/share/${name}`),
  ...['.tool-versions', '.config/mise/config.toml', '.nvmrc', '.python-version', '.ruby-version', '.local/lib'],
];

/** These name installations and certificates. */
const VARIABLES = [
  ...['NVM_DIR', 'FNM_DIR', 'VOLTA_HOME', 'PYENV_ROOT', 'RBENV_ROOT', 'ASDF_DIR', 'ASDF_DATA_DIR', 'MISE_DATA_DIR'],
  ...['RUSTUP_HOME', 'SDKMAN_DIR', 'JAVA_HOME', 'GOROOT', 'DOTNET_ROOT', 'ANDROID_HOME', 'FLUTTER_ROOT', 'GEM_HOME'],
  ...['CONDA_PREFIX', 'VIRTUAL_ENV', 'UV_PYTHON_INSTALL_DIR', 'UV_TOOL_DIR', 'PLAYWRIGHT_BROWSERS_PATH'],
  ...['NODE_PATH', 'LD_LIBRARY_PATH', 'PKG_CONFIG_PATH', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR'],
];

const BESIDE_PROGRAMS = ['lib', 'lib64', 'libexec', 'include', 'share'];

const holdsHome = (folder: string, userHome: string): boolean => isInside(userHome, realPath(folder));

/** What the programs in a folder need around them. */
function installationOf(folder: string, userHome: string): string[] {
  if (holdsHome(folder, userHome)) return [];
  if (!/^(?:s?bin|shims)$/.test(basename(folder))) return [folder];
  const top = dirname(folder);
  if (holdsHome(top, userHome) || basename(top) === '.local') return [folder];
  // Without any of these, the folder around a `bin` is a program's settings, and holds its login.
  const beside = BESIDE_PROGRAMS.map((name) => join(top, name)).filter((path) => existsSync(path));
  return beside.length && !existsSync(join(top, '.git')) ? [top] : [folder, ...beside];
}

/** A program or script, with the packages or the installation that it is a part of. */
function withInstallation(path: string, userHome: string): string[] {
  const program = realPath(path);
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  if (packages) return [packages];
  return basename(dirname(program)) === 'bin' ? installationOf(dirname(program), userHome) : [program];
}

/** What a program that the user's settings start needs: the files beside it, and the packages that Node finds above. */
export function surroundingsOf(path: string, userHome: string): string[] {
  const folder = dirname(realPath(path));
  const packages = foldersDownTo('/', folder).map((above) => join(above, 'node_modules'));
  return [path, ...withInstallation(path, userHome), ...installationOf(folder, userHome), ...packages]
    .filter((each) => existsSync(each))
    .map((each) => realPath(each));
}

/** The programs on `PATH` with their installations, as they are spelt. Some may not exist. */
export function findToolchains(env: NodeJS.ProcessEnv, userHome: string, system: string[], trees: string[]): string[] {
  const isSystem = (path: string): boolean => system.some((folder) => isInside(path, folder));
  // Commands write there, and could leave a link to anything.
  const isTrusted = (path: string): boolean =>
    isAbsolute(path) && !trees.some((top) => isInside(resolve(path), top) || isInside(realPath(dirname(path)), top));
  const listedIn = (name: string): string[] =>
    (env[name] ?? '').split(delimiter).flatMap((path) => (isTrusted(path) ? resolve(path) : []));

  const folders = [...new Set([...listedIn('PATH'), dirname(process.execPath)])];
  const links = folders
    .filter((folder) => !/^(?:\/usr)?\/s?bin$/.test(folder) && !holdsHome(folder, userHome))
    .flatMap((folder) =>
      readableEntries(folder).flatMap((entry) => (entry.isSymbolicLink() ? join(folder, entry.name) : [])),
    );
  return [
    ...IN_HOME.map((name) => join(userHome, name)),
    ...VARIABLES.flatMap(listedIn),
    ...folders.flatMap((folder) => [folder, realPath(folder)]).flatMap((folder) => installationOf(folder, userHome)),
    ...links.flatMap((link) => withInstallation(link, userHome)),
    process.execPath,
  ].filter((path) => !isSystem(path) && !holdsHome(path, userHome));
}

/** People keep an env file beside their own scripts. Deeper down, such names are a library's test data. */
export const loginsIn = (folder: string): string[] =>
  readableEntries(folder).flatMap((entry) =>
    entry.isFile() && isSecretFile(entry.name) ? realPath(join(folder, entry.name)) : [],
  );
