import { UserError } from '@tongs/foundation';
import { type Settings, saveUserSettings } from '@tongs/foundation/settings';
import type { FirstRunPorts } from './ports.ts';

const PROVIDER = 'local';

/** Finds out which protocol the server speaks, and saves it as a provider. Resolves to the chosen model's name. */
export async function setUpLocalModel(ports: FirstRunPorts): Promise<string | undefined> {
  const { workspace, router, ask, signal, inform } = ports;
  const initial = workspace.env.OLLAMA_HOST || router.vendors.ollama?.defaultUrl;
  const typed = (await ask({ kind: 'text', title: "The model server's address", initial }, signal))?.trim();
  if (!typed) return undefined;
  const address = (typed.includes('://') ? typed : `http://${typed}`).replace(/(\/v1)?\/*$/, '');
  if (!URL.canParse(address)) throw new UserError(`"${typed}" is not an address such as http://127.0.0.1:8080.`);

  const servers = [
    { protocol: 'ollama', baseUrl: typed.replace(/\/v1\/*$/, '') },
    { protocol: 'chat', baseUrl: `${address}/v1` },
  ] as const;
  for (const server of servers) {
    const ids = await router.servedAt(PROVIDER, server);
    if (!ids.length) continue;
    const choices = ids.map((id) => ({ value: id, label: id }));
    const id = ids[1] ? await ask({ kind: 'choice', title: 'Model', choices, filterable: true }, signal) : ids[0];
    if (!id) return undefined;
    const model = `${PROVIDER}/${id}`;
    const change = (settings: Settings): void =>
      void Object.assign(settings, { model, providers: { ...settings.providers, [PROVIDER]: server } });
    await saveUserSettings(workspace, change);
    change(workspace.settings);
    inform(`Saved ${model} as your model in ${workspace.home}/settings.json.`);
    return model;
  }
  throw new UserError(
    `No server at ${address} lists a model. Start one that can call tools, for example with \`ollama serve\` and \`ollama pull qwen3\`.`,
  );
}
