export { forgetTrust, settleTrust } from './decision.ts';
export { programTrust, rememberProgramTrust } from './programs.ts';
