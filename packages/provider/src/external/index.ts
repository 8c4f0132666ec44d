export { externalModel, VENDOR_OF } from './model.ts';
export { installedAgents } from './packages.ts';

export const loadClaude = () => import('./claude.ts');
export const loadCodex = () => import('./codex.ts');
export const loadAcp = () => import('./acp.ts');
export type { VendorAccess } from './model.ts';
export { requireVendorPackage } from './packages.ts';
