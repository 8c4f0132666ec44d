import { listFiles } from '@tongs/core/search';
import type { AgentHook } from '@tongs/foundation';
import type { Completer } from '../mentions/completer.ts';
import type { Feature } from './host.ts';

export const mentions: Feature = ({ workspace: { root, userHome }, childEnv, lifetime, text, runTool }) => {
  let completer: Promise<Completer> | undefined;
  const hook: AgentHook = {
    name: 'mentions',
    async beforeAgent(input, context) {
      // A sub-agent's message is a model's, and a model can read for itself.
      if (context.scope.parent || !input.text.includes('@')) return undefined;
      const { attachMentions } = await import('../mentions/attach.ts');
      const parts = await attachMentions(input.text, context, {
        userHome,
        text,
        runTool: (name, args) => runTool(name, args, { ...context, quiet: true }),
      });
      return { action: 'modify', value: { ...input, attachments: [...input.attachments, ...parts] } };
    },
  };
  return {
    hooks: [hook],
    async completions(query) {
      completer ??= import('../mentions/completer.ts').then(
        ({ Completer }) => new Completer(() => listFiles(root, { env: childEnv, signal: lifetime })),
      );
      return (await completer).complete(query);
    },
  };
};
