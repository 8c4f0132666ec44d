import { type ChoiceQuestion, DemoChosen, type ModelInfo, UserError } from '@tongs/foundation';
import { setUpKey } from './key.ts';
import { setUpLocalModel } from './local-model.ts';
import type { FirstRunPorts } from './ports.ts';

const WELCOME: ChoiceQuestion = {
  kind: 'choice',
  title: 'Welcome to tongs. It needs a model.',
  choices: [
    { value: 'key', label: 'Paste an API key', detail: 'Anthropic, OpenAI, Gemini or Groq' },
    { value: 'local', label: 'Use a local model', detail: 'Ollama, llama.cpp, LM Studio or vLLM' },
    { value: 'demo', label: 'See the demo', detail: 'a script in a scratch project; needs no key' },
  ],
};

/** Asks until a model is set up. Resolves to nothing if the person gives up. */
export async function setUpModel(ports: FirstRunPorts): Promise<ModelInfo | undefined> {
  for (let choice: string | undefined = 'key'; ; ) {
    choice = await ports.ask({ ...WELCOME, initial: choice }, ports.signal);
    if (!choice) return undefined;
    if (choice === 'demo') throw new DemoChosen('Run `tongs demo`.');
    try {
      const name = await (choice === 'key' ? setUpKey : setUpLocalModel)(ports);
      if (name) return await ports.router.resolve(name);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      ports.warn(`Nothing was saved. ${error.message}`);
    }
  }
}
