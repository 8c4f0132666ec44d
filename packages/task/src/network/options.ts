import type { AgentScope, AuditLog, Permissions, RenderText, Secrets } from '@tongs/foundation';
import type { Rule } from '@tongs/foundation/permissions';
import type { LoginFile } from '../sandbox/stand-ins.ts';
import type { UserSetup } from './registries/files.ts';

export interface NetworkOptions extends UserSetup {
  rules(): Rule[];
  loginFiles(): LoginFile[];
  /** If the administrator allows only listed hosts, the rules that can list one. */
  listing(): Rule[] | undefined;
  grant: Permissions['grant'];
  audit: AuditLog;
  secrets: Secrets;
  text: RenderText;
  /** Answers for a command that no agent runs. */
  main: AgentScope;
  /** Whether a command may ask to run outside the sandbox. */
  mayLeave: boolean;
  /** Whether commands that may connect are likely, so that it pays to get ready while the model thinks. */
  expected: boolean;
}
