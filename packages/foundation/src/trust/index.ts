export { forgetTrust, settleTrust } from './decision.ts';
export { withoutPowers } from './inventory.ts';
export { programTrust, rememberProgramTrust } from './programs.ts';
