export { Network } from './part.ts';
export type { UserSetup } from './registries/files.ts';
export { listRegistries } from './registries/list.ts';
