import type { Asking } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { Router } from '@tongs/provider/gateway';

export interface FirstRunPorts extends Asking {
  workspace: Pick<Workspace, 'home' | 'env' | 'database' | 'settings'>;
  router: Router;
  inform(text: string): void;
  warn(text: string): void;
}
