export { effortFor } from './effort.ts';
export { VENDORS } from './vendors.ts';
