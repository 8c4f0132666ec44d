export { CLOUD_KEYS, childEnvironment, keyVariables, ownEnvironment, withConfigured } from './environment.ts';
export { PLACEHOLDER, SecretMasker } from './masker.ts';
export { learnVariables, SecretSources } from './sources.ts';
