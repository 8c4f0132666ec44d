import type { ModelInfo } from '@tongs/foundation';
import { usableWindow } from '@tongs/foundation/tokenizer';
import type { Feature } from '../../host/host.ts';
import type { Compressor } from './compressor.ts';
import { compressorHook } from './hook.ts';
import { announcePins } from './pins.ts';

/** The compressor, with its commands and the tool that fetches back what it removed. */
export const context: Feature = ({
  workspace,
  checkpoints,
  gateway,
  hooks,
  text,
  prompter,
  scrub,
  secrets,
  lifetime,
}) => {
  const usable = (model: ModelInfo): number => usableWindow(model, workspace.settings.maxContext);
  let loading: Promise<Compressor> | undefined;
  const load = (): Promise<Compressor> => {
    loading ??= import('./compressor.ts').then(
      ({ Compressor }) =>
        new Compressor({
          gateway,
          hooks,
          text,
          scrub,
          usable,
          lifetime,
          wrap: (words, scope) => prompter.message(words, scope),
          changedFiles: async ({ sessionId }) => [...(await checkpoints.sessionChanges(sessionId)).keys()],
          smallModel: async () =>
            workspace.settings.smallModel ? gateway.resolve(workspace.settings.smallModel) : undefined,
        }),
    );
    return loading;
  };
  const recall = {
    name: 'recall',
    load: async () => (await import('./recall.ts')).recallTool(text('tools/recall'), workspace),
  };
  return {
    hooks: [announcePins(text), compressorHook(load, usable)],
    deferredTools: () => [recall],
    slashCommands: async () => (await import('./commands.ts')).compressorCommands(load, secrets),
  };
};
