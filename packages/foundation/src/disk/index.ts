export { cacheEnv } from './caches.ts';
export { makeWay } from './own-home.ts';
export { surroundingsOf } from './toolchains.ts';
export { DiskView } from './view.ts';
