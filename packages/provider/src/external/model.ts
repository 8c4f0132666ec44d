import { type ExternalKind, type ModelInfo, UserError } from '@tongs/foundation';
import { modelInfo } from '../catalogue/specs.ts';
import { VENDORS } from '../catalogue/vendors.ts';

export const VENDOR_OF = { claude: 'anthropic', codex: 'openai', acp: undefined } as const;

/** How an external agent reaches its own vendor. Without a key it uses its own login. */
export interface VendorAccess {
  /** Holds no other vendor's key. */
  env: NodeJS.ProcessEnv;
  key?: string;
  /** Only if it is not the vendor's usual one. */
  baseUrl?: string;
}

/** Stands for the model that an external agent runs, such as `claude/opus`. Its id is empty for the agent's default. */
export function externalModel(kind: ExternalKind, name = ''): ModelInfo {
  const vendor = VENDOR_OF[kind];
  const [head = '', ...rest] = name.split('/');
  const id = head === kind || head === vendor ? rest.join('/') : name;
  if (vendor && head !== vendor && Object.hasOwn(VENDORS, head)) {
    throw new UserError(`The ${kind} agent runs only models of ${vendor}, not ${name}. Choose another model or agent.`);
  }
  const info = modelInfo(kind, id, kind === 'codex' ? 'responses' : 'anthropic', {});
  return { ...info, name: id ? info.name : kind };
}
