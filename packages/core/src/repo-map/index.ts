export { locate } from '../files/location.ts';
export { type CodeMap, type MapRequest, mapOf } from './map.ts';

/** `tongs map` has no need of a schema. */
export const loadMapTool = () => import('./tool.ts');
