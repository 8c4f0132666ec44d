import * as z from 'zod';
import { EFFORTS } from '../contracts/model.ts';

const provider = z
  .strictObject({
    protocol: z.enum(['anthropic', 'responses', 'chat', 'gemini', 'ollama']).describe('Default: chat.'),
    baseUrl: z.string().describe("The endpoint, as the vendor's SDK takes it."),
    keyEnv: z.string().describe('The environment variable that holds the key.'),
    keyCommand: z.string().describe("A shell command that prints the key. Only the user's own settings may name one."),
    headers: z.record(z.string(), z.string()).describe('Sent with every request.'),
  })
  .partial();

const rate = z.number().min(0);

const model = z
  .strictObject({
    contextWindow: z.int().min(1000).describe('The window, in tokens.'),
    maxOutput: z.int().min(16).describe('The most tokens of one reply.'),
    takesImages: z.boolean().describe('Whether images are sent to it.'),
    price: z
      .strictObject({ input: rate, output: rate, cacheRead: rate.optional(), cacheWrite: rate.optional() })
      .describe('US dollars per million tokens. The cache rates default to the input rate.'),
  })
  .partial();

const limit = z.strictObject({ usd: z.number().positive(), tokens: z.int().positive() }).partial();

export const modelSettings = {
  fallbackModels: z.array(z.string()).describe('Models to go on with, in order, when one fails. Default: none.'),
  effort: z.enum(EFFORTS).describe("How hard the model reasons. Default: the provider's own."),
  providers: z.record(z.string(), provider).describe('More providers, or changes to the built-in ones, by name.'),
  apiKeyHelper: z.string().describe("Claude Code's name for providers.anthropic.keyCommand. Default: none."),
  models: z.record(z.string(), model).describe("Figures that replace the catalogue's, by PROVIDER/ID."),
  budget: z
    .strictObject({ conversation: limit, day: limit, month: limit })
    .partial()
    .describe('Limits on spending, in usd or tokens. Default: none.'),
  maxRetries: z.int().min(0).max(100).describe('How often a failed request is tried again. Default: 5.'),
  stallSeconds: z.number().positive().max(3600).describe('How long a reply may fall silent. Default: 45.'),
};
