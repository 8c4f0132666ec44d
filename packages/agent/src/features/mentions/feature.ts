import { listFiles } from '@tongs/core/search';
import type { AgentHook } from '@tongs/foundation';
import { findReferences } from '@tongs/prompt/references';
import type { Feature } from '../../host/host.ts';
import type { Completer } from './completer.ts';

export const mentions: Feature = ({ workspace: { cwd, userHome }, childEnv, lifetime, text, runTool }) => {
  let completer: Promise<Completer> | undefined;
  const hook: AgentHook = {
    name: 'mentions',
    async beforeAgent(input, context) {
      // A sub-agent's message is a model's, and a model can read for itself.
      if (context.scope.parent || input.verbatim || !input.text.includes('@')) return undefined;
      const { attachMentions } = await import('./attach.ts');
      const named = findReferences(input.text, { cwd: context.scope.cwd, userHome });
      const parts = await attachMentions(named, context, { text, runTool });
      return { action: 'modify', value: { ...input, attachments: [...input.attachments, ...parts] } };
    },
  };
  return {
    hooks: [hook],
    async completions(query) {
      completer ??= import('./completer.ts').then(
        ({ Completer }) => new Completer(() => listFiles(cwd, { env: childEnv, signal: lifetime })),
      );
      return (await completer).complete(query);
    },
  };
};
