export { globSource } from './glob.ts';
export { homeOf, userHomeOf } from './home.ts';
export { canList, isFolder, isProgram, readableEntries, statOf } from './inspect.ts';
export { PROTECTED_NAMES, protectedPaths } from './protected.ts';
export { isRaw, namesIn, onDisk, pathFrom } from './raw-names.ts';
export { markerOf, type Rebuildable, rebuildableKind, type Strays, straysOf } from './rebuildable.ts';
export { branchesElsewhere, type RepositoryFolders, repositoryAround } from './repository.ts';
export { expandHome, foldersDownTo, isInside, realPath, shownPath } from './resolve.ts';
export {
  findSecretFiles,
  homeCredentials,
  isEnvFile,
  isSecretFile,
  isTemplate,
  MAX_DENIED_PATHS,
  mayHoldLogin,
  PUBLIC_FILE_GLOBS,
  SECRET_FILE_GLOBS,
  UNSEARCHED,
} from './secret.ts';
export { isUnlocked, UnlockedFolders } from './unlocked.ts';
