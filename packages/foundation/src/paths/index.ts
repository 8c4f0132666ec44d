export { escapeRegExp, globSource } from './glob.ts';
export { PROTECTED_NAMES, protectedPaths } from './protected.ts';
export { expandHome, isFolder, isInside, realPath } from './resolve.ts';
export {
  findSecretFiles,
  homeCredentials,
  isEnvFile,
  isSecretFile,
  MAX_DENIED_PATHS,
  PUBLIC_FILE_GLOBS,
  readableEntries,
  SECRET_FILE_GLOBS,
  UNSEARCHED,
} from './secret.ts';
