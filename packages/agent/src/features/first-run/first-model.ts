import type { AgentDefinition, Asking, ModelInfo } from '@tongs/foundation';
import { NoModelError } from '@tongs/provider/gateway';
import type { Services } from '../../host/host.ts';
import { modelIfExternal } from '../external/model.ts';

const PREVIEW_MODEL = 'anthropic/claude-sonnet-5-6';

interface Setting extends Asking {
  inform(text: string): void;
  warn(text: string): void;
  /** Nothing will be sent, so a model needs no key. */
  isPreview: boolean;
}

/** The model that was asked for, else the conversation's, else the usual one, else one that the person sets up. */
export async function firstModel(
  { gateway, workspace, options }: Pick<Services, 'gateway' | 'workspace' | 'options'>,
  definition: AgentDefinition,
  remembered: string | undefined,
  { isPreview, ...talk }: Setting,
): Promise<ModelInfo> {
  const { router } = gateway;
  const resolve = (name?: string): Promise<ModelInfo> =>
    gateway.resolve(name).catch((error) => {
      if (!isPreview) throw error;
      return router.describe(name ?? workspace.settings.model ?? PREVIEW_MODEL);
    });
  const setUp = async (error: unknown): Promise<ModelInfo> => {
    if (!options.firstRun || workspace.settings.model || !(error instanceof NoModelError)) throw error;
    const { setUpModel } = await import('./first-run.ts');
    return (await setUpModel({ workspace, router, ...talk })) ?? Promise.reject(error);
  };

  const chosen = options.model ?? definition.model;
  const external = modelIfExternal(definition, chosen, remembered);
  if (external) return external;
  if (chosen) return resolve(chosen);
  // The model of a resumed conversation may be out of reach by now.
  return resolve(remembered)
    .catch(() => resolve())
    .catch(setUp);
}
