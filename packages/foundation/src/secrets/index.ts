export { childEnvironment, keyVariables } from './environment.ts';
export { SecretMasker } from './masker.ts';
export { SecretSources } from './sources.ts';
