import { ModelError } from '@tongs/foundation';
import { type Cloud, segment, withFields, withoutKey } from './cloud.ts';

const HOSTS: Record<string, string> = { global: 'aiplatform', us: 'aiplatform.us.rep', eu: 'aiplatform.eu.rep' };

/** Claude Code's variables for one model, in which the words stand in either order: `VERTEX_REGION_CLAUDE_4_5_SONNET`. */
function regionOfModel(modelId: string, env: NodeJS.ProcessEnv): string | undefined {
  const [, family, version] =
    /^CLAUDE_([A-Z]+)_(\d+(?:_\d\d?\b)?)/.exec(modelId.toUpperCase().replaceAll('-', '_')) ?? [];
  return env[`VERTEX_REGION_CLAUDE_${version}_${family}`] || env[`VERTEX_REGION_CLAUDE_${family}_${version}`];
}

export const cloud: Cloud = ({ link, protocol, modelId, env, credentials }) => {
  const isClaude = protocol === 'anthropic';
  const [claudes, googles] = [
    { region: env.CLOUD_ML_REGION, project: env.ANTHROPIC_VERTEX_PROJECT_ID },
    { region: env.GOOGLE_CLOUD_LOCATION, project: env.GOOGLE_CLOUD_PROJECT },
  ];
  const [own, other] = isClaude ? [claudes, googles] : [googles, claudes];
  const region = regionOfModel(modelId, env) || own.region || other.region || 'global';
  const project = own.project || other.project || credentials.project;
  if (!project) throw new ModelError('auth', 'There is no project for vertex. Set GOOGLE_CLOUD_PROJECT.');

  const root = link.baseUrl || `https://${HOSTS[region] ?? `${region}-aiplatform`}.googleapis.com`;
  // Anthropic's SDK takes an address with its version, and Google's one without.
  const isWhole = /\/v1\w*$/.test(root) || root === env.ANTHROPIC_VERTEX_BASE_URL?.trim().replace(/\/+$/, '');
  const baseUrl = isWhole ? root : `${root}/${isClaude ? 'v1' : 'v1beta1'}`;
  const [publisher, action] = isClaude
    ? ['anthropic', 'streamRawPredict']
    : ['google', 'streamGenerateContent?alt=sse'];
  const url = `${baseUrl}/projects/${segment(project)}/locations/${segment(region)}/publishers/${publisher}/models/${segment(modelId)}:${action}`;

  const token = link.key ?? credentials.token;
  const send = (_url: unknown, init?: RequestInit) => {
    const { headers: all, body } = withoutKey(init);
    const { 'anthropic-version': version, ...headers } = all;
    if (token) headers.authorization = `Bearer ${token}`;
    if (credentials.quotaProject) headers['x-goog-user-project'] = credentials.quotaProject;
    return link.fetch(url, {
      method: 'POST',
      headers,
      body: isClaude ? withFields(body, { anthropic_version: version }) : body,
    });
  };
  return { baseUrl, key: token, fetch: send as typeof fetch };
};
