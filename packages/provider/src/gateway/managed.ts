// What Claude Code's managed settings say of models, providers and logins.
import { UserError } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { escapeRegExp } from '@tongs/foundation/text';
import { VENDORS } from '../catalogue/vendors.ts';
import type { Endpoint, Surroundings } from './endpoints.ts';

/** Claude Code's names for them. */
const PROVIDERS: Record<string, string> = {
  anthropic: 'anthropic',
  bedrock: 'bedrock',
  vertex: 'vertex',
  azure: 'foundry',
};

/** An entry names a family or a version, whatever date or cloud's prefix the id has. If `exact`, no later version. */
function names(entry: string, id: string, exact = false): boolean {
  const wanted = entry.trim().replace(/\[1m\]$/i, '');
  const later = exact && /\d/.test(wanted) ? String.raw`(?![-.]\d\d?\b)` : '';
  return new RegExp(`(?:^|[-./])${escapeRegExp(wanted)}${later}(?:$|[-.@:[])`, 'i').test(id);
}

/** With an empty list, only the default model is left. */
export const availableModels = ({ availableModels: listed }: Settings): string[] | undefined =>
  listed?.length === 0 ? ['sonnet'] : listed;

export function allowsModel(settings: Settings, id: string): boolean {
  const exact = settings.availableModelsMatch === 'exact';
  const isListed = availableModels(settings)?.some((entry) => names(entry, id, exact)) ?? true;
  return isListed && !settings.deniedModels?.some((entry) => names(entry, id));
}

/** Throws unless the model may be used at this endpoint. An agent or a plugin's provider has no `baseUrl`. */
export function requireAllowed(
  { settings, layers }: Pick<Surroundings, 'settings' | 'layers'>,
  { provider, baseUrl }: Pick<Endpoint, 'provider'> & Partial<Endpoint>,
  id: string,
): void {
  const { allowedProviders, forceLoginMethod = 'console', forceLoginOrgUUID } = settings;
  const refuse = (what: string, advice: string): never => {
    throw new UserError(`The managed settings do not allow ${what}. ${advice}`);
  };
  const isElsewhere = !!baseUrl && baseUrl !== VENDORS[provider]?.defaultUrl;
  const isPinned = (): boolean =>
    layers
      .flatMap(({ owner, settings: { env = {} } }) => (owner === 'managed' ? Object.entries(env) : []))
      .some(([name, url]) => /_URL/.test(name) && `${baseUrl}/`.startsWith(`${url}`.replace(/\/*$/, '/')));
  const route = PROVIDERS[provider] && (isElsewhere ? isPinned() && 'customEndpoint' : PROVIDERS[provider]);
  if (allowedProviders && !(route && allowedProviders.includes(route)))
    refuse(isElsewhere ? `${provider} at this address` : provider, `They allow: ${allowedProviders.join(', ')}.`);
  if (provider === 'anthropic' && (forceLoginOrgUUID || forceLoginMethod !== 'console'))
    refuse('an API key for anthropic', "Pass --agent claude, which uses Claude Code's login.");
  if (!allowsModel(settings, id)) {
    const listed = availableModels(settings);
    refuse(`the model ${provider}/${id}`, listed ? `They list: ${listed.join(', ')}.` : 'Choose another --model.');
  }
}
