import { type Dirent, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { nameMatcher } from './glob.ts';
import { readableEntries } from './inspect.ts';

const ENV_FILE_GLOBS = ['.env', '.env.*', '.env-*', '.env_*', '*.env', '.envrc', '.dev.vars'];

/** The names of files that hold secrets, wherever they lie. */
export const SECRET_FILE_GLOBS = [
  ...ENV_FILE_GLOBS,
  ...['*.pem', '*.key', '*.p12', '*.pfx', '*.ppk', 'id_rsa', 'id_dsa', 'id_ecdsa', 'id_ed25519'],
  ...['.netrc', '.pgpass', '.pypirc', '.git-credentials', '.htpasswd', '*.tfstate', '*.tfstate.backup'],
  ...['credentials.json', '.credentials.json', 'service-account*.json', 'secrets.json', 'secrets.yaml', 'secrets.yml'],
];

const TEMPLATE_WORDS = ['example', 'sample', 'template', 'dist', 'defaults', 'schema'];

/** The exceptions: templates, and the public halves of keys. */
export const PUBLIC_FILE_GLOBS = [
  ...TEMPLATE_WORDS.flatMap((word) => [`*[._-]${word}`, `${word}.env`]),
  ...['.env.example.*', '*.example.env', '.env.d.ts', '*cert.pem', '*chain.pem', '*bundle.pem', 'ca.pem', 'roots.pem'],
  ...['public.pem', 'public.key', '*.pub.pem'],
];

/** Work needs these, so they are no secret files, but they often hold a secret. */
const SETTINGS_NAME =
  /^(?:\.(?:npmrc|yarnrc(?:\.yml)?|mcp\.json)|(?:uv|bunfig)\.toml|pip\.conf|settings\.xml|gradle\.properties|nuget\.config)$|\.tfvars(?:\.json)?$/i;
const SETTINGS_PATH =
  /\/\.(?:(?:cargo|bundle)\/(?:config|credentials)(?:\.toml)?|(?:claude|tongs)\/settings(?:\.local)?\.json)$/;

export function mayHoldLogin(path: string, name = basename(path)): boolean {
  // Translations go by that name too.
  if (name === 'auth.json') return existsSync(join(path, '../composer.json'));
  return SETTINGS_NAME.test(name) || (/^(?:config|credentials|settings)/.test(name) && SETTINGS_PATH.test(path));
}

/** These hold credentials under any home folder, not only this user's. */
const CREDENTIAL_STORES = ['.ssh', '.aws', '.azure', '.gnupg', '.kube', '.config/gcloud', '.config/gh'];

const HOME_CREDENTIALS = [
  ...CREDENTIAL_STORES,
  ...['.netrc', '.npmrc', '.pypirc', '.pgpass', '.git-credentials', '.config/git/credentials', '.docker/config.json'],
  ...['.cargo/credentials', '.cargo/credentials.toml', '.gem/credentials', '.terraform.d/credentials.tfrc.json'],
  ...['.vault-token', '.password-store', '.local/share/keyrings', 'Library/Keychains', '.bash_history', '.zsh_history'],
  ...['.claude.json', '.claude/.credentials.json', '.codex/auth.json', '.gemini/oauth_creds.json'],
];

/** Folders of other people's code, whose test keys are nobody's secret. */
export const UNSEARCHED = new Set(['.git', 'node_modules', '.venv', 'venv', 'site-packages', '__pycache__', 'target']);

/** Each path that the sandbox hides for a deny rule is a mount, and many make every command slow. */
export const MAX_DENIED_PATHS = 500;

const ENV_NAME = nameMatcher(ENV_FILE_GLOBS);
const SECRET_NAME = nameMatcher(SECRET_FILE_GLOBS);
const PUBLIC_NAME = nameMatcher(PUBLIC_FILE_GLOBS);

const isSecretName = (name: string): boolean => SECRET_NAME.test(name) && !PUBLIC_NAME.test(name);

/** Judges the path as it is written. Resolve links first, and mind that a folder may be named `.env` too. */
export function isSecretFile(path: string): boolean {
  const enclosed = `/${path.toLowerCase()}/`;
  return isSecretName(basename(path)) || CREDENTIAL_STORES.some((store) => enclosed.includes(`/${store}/`));
}

export const isTemplate = (name: string): boolean =>
  TEMPLATE_WORDS.some((word) => name.includes(word)) && PUBLIC_NAME.test(name);

export const isEnvFile = (path: string): boolean =>
  /env|vars/i.test(basename(path)) && ENV_NAME.test(basename(path)) && !PUBLIC_NAME.test(basename(path));

const credentialsByHome = new Map<string, readonly string[]>();

/** The files and folders in which other programs keep the user's credentials, whether or not they exist. */
export function homeCredentials(userHome: string): readonly string[] {
  const paths = credentialsByHome.get(userHome) ?? HOME_CREDENTIALS.map((path) => join(userHome, path));
  credentialsByHome.set(userHome, paths);
  return paths;
}

/** The files below `root` that are secret or `alsoWanted`, nearest first. `complete` is false if folders were left. */
export function findSecretFiles(
  root: string,
  maxFolders: number,
  alsoWanted?: (path: string, entry: Dirent) => boolean,
): { files: string[]; complete: boolean } {
  const folders = [root];
  const files: string[] = [];
  for (const [index, folder] of folders.entries()) {
    if (index === maxFolders) break;
    for (const entry of readableEntries(folder)) {
      const path = `${folder}/${entry.name}`;
      const secret = entry.isDirectory() ? CREDENTIAL_STORES.includes(entry.name) : isSecretName(entry.name);
      if (secret || alsoWanted?.(path, entry)) files.push(path);
      else if (entry.isDirectory() && !UNSEARCHED.has(entry.name)) folders.push(path);
    }
  }
  return { files, complete: folders.length <= maxFolders };
}
