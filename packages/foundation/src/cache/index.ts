export { DiskCache, digest } from './disk-cache.ts';
