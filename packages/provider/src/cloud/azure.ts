import { ModelError } from '@tongs/foundation';
import { type Cloud, withoutKey } from './cloud.ts';

export const cloud: Cloud = ({ link, protocol, env, credentials }) => {
  const [path, keyHeader, domain, resource] =
    protocol === 'anthropic'
      ? ['anthropic', 'x-api-key', 'services.ai', env.ANTHROPIC_FOUNDRY_RESOURCE || env.AZURE_OPENAI_RESOURCE_NAME]
      : ['openai/v1', 'api-key', 'openai', env.AZURE_OPENAI_RESOURCE_NAME || env.ANTHROPIC_FOUNDRY_RESOURCE];
  if (!link.baseUrl && !resource)
    throw new ModelError('auth', 'There is no endpoint for azure. Set AZURE_OPENAI_ENDPOINT.');
  // The portal shows the address with many endings.
  const root = link.baseUrl.replace(/\/(openai|anthropic)(\/.*)?$/, '') || `https://${resource}.${domain}.azure.com`;

  const token = link.key && link.key === env.AZURE_OPENAI_AD_TOKEN?.trim() ? link.key : credentials.token;
  const proof = token ? { authorization: `Bearer ${token}` } : link.key && { [keyHeader]: link.key };
  const send = (url: string, init?: RequestInit) =>
    link.fetch(url, { ...init, headers: { ...withoutKey(init).headers, ...proof } as Record<string, string> });
  return { baseUrl: `${root}/${path}`, key: link.key ?? token, fetch: send as typeof fetch };
};
