export { type AuditEntry, AuditTrail } from './trail.ts';
