import { type ChoiceQuestion, DemoChosen, type ModelInfo, UserError } from '@tongs/foundation';
import { setUpKey } from './key.ts';
import { setUpLocalModel } from './local-model.ts';
import type { FirstRunPorts } from './ports.ts';

const WELCOME: ChoiceQuestion = {
  kind: 'choice',
  title: 'Welcome to tongs. It needs a model.',
  choices: [
    { value: 'key', label: 'Paste an API key', detail: 'Anthropic, OpenAI, Gemini, OpenRouter and others' },
    { value: 'local', label: 'Use a local model', detail: 'Ollama, llama.cpp, LM Studio or vLLM' },
    { value: 'subscription', label: 'Use a subscription', detail: 'through --agent claude or --agent codex' },
    { value: 'demo', label: 'See the demo', detail: 'a script in a scratch project; needs no key' },
  ],
};

const FOR_SUBSCRIBERS =
  'With a Claude or ChatGPT subscription, sign in to Claude Code or Codex, and start `tongs --agent claude` or `tongs --agent codex`. For a cloud account, pass --model bedrock, vertex or azure.';

/** Asks until a model is set up. Resolves to nothing if the person gives up. */
export async function setUpModel(ports: FirstRunPorts): Promise<ModelInfo | undefined> {
  for (let choice: string | undefined = 'key'; ; ) {
    choice = await ports.ask({ ...WELCOME, initial: choice }, ports.signal);
    if (!choice) return undefined;
    if (choice === 'demo') throw new DemoChosen('Run `tongs demo`.');
    if (choice === 'subscription') {
      ports.inform(FOR_SUBSCRIBERS);
      continue;
    }
    try {
      const name = await (choice === 'key' ? setUpKey : setUpLocalModel)(ports);
      if (name) return await ports.router.resolve(name);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      ports.warn(`Nothing was saved. ${error.message}`);
    }
  }
}
