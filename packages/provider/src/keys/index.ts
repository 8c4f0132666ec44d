export { savedKeys, saveKey } from './saved.ts';
