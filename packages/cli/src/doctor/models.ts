import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentOptions } from '@tongs/agent';
import { ModelError, messageOf } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import { Endpoints, Router } from '@tongs/provider/gateway';
import { attempt, type Finding } from './finding.ts';

/** Asks each provider that is set up for its list of models, which costs nothing. */
export async function checkModels(workspace: Workspace, options: AgentOptions): Promise<Finding[]> {
  const { settings } = workspace;
  const endpoints = new Endpoints(workspace);
  const router = new Router(endpoints, { settings });
  let used: string | undefined;
  const chosen = await attempt('model', async () => {
    const model = await router.resolve(options.model);
    used = model.provider;
    return { name: 'model', status: 'ok', detail: model.name };
  });
  const spares = [settings.smallModel ?? [], options.fallbackModels ?? settings.fallbackModels ?? []].flat();
  const others = spares.map((spare) => attempt('model', () => router.resolve(spare).then(() => [])));

  const keys = endpoints.names().map((provider) => {
    const name = `provider ${provider}`;
    return attempt(name, async () => {
      const endpoint = endpoints.find(provider);
      if (!endpoint) return [];
      const hasKey = endpoint.key || endpoint.keyCommand;
      try {
        await router.checkKey(provider);
        if (endpoint.cloud) return { name, status: 'ok', detail: 'has credentials' };
        const detail = `${new URL(endpoint.baseUrl).origin} ${hasKey ? `takes the key from ${endpoint.keySource}` : 'answers'}`;
        return { name, status: 'ok', detail };
      } catch (error) {
        // Ollama has an address whether or not anyone installed it.
        if (provider === 'ollama' && used !== provider) return { name, status: 'absent', detail: 'not running' };
        const kind = error instanceof ModelError && error.kind;
        // A gateway may serve models and list none.
        const isFault = kind === 'auth' || (kind === 'unreachable' && provider === used);
        return { name, status: isFault ? 'fault' : 'warning', detail: messageOf(error) };
      }
    });
  });
  return [...chosen, ...(await Promise.all([...others, ...keys])).flat(), ...checkKeyFile(workspace.home)];
}

function checkKeyFile(home: string): Finding[] {
  const path = join(home, 'keys.json');
  const isShared = (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
  return isShared
    ? [{ name: 'keys', status: 'warning', detail: `${path} is open to other users.`, cure: `Run: chmod 600 ${path}` }]
    : [];
}
