export { effortFor } from './effort.ts';
export { costOf } from './price.ts';
export { VENDORS } from './vendors.ts';
