import type { ModelInfo } from '@tongs/foundation';
import { usableWindow } from '@tongs/foundation/tokenizer';
import type { Compressor } from '../compressor/compressor.ts';
import { compressorHook } from '../compressor/hook.ts';
import { announcePins } from '../compressor/pins.ts';
import type { Feature } from './host.ts';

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
    loading ??= import('../compressor/compressor.ts').then(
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
    load: async () => (await import('../compressor/recall.ts')).recallTool(text('tools/recall')),
  };
  return {
    hooks: [announcePins(text), compressorHook(load, usable)],
    deferredTools: () => [recall],
    slashCommands: async () => (await import('../compressor/commands.ts')).compressorCommands(load, secrets),
  };
};
