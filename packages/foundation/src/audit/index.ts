export { AuditTrail } from './trail.ts';
