import { AUTOMATIC_CACHE, BLOCK_BINDING, FREE_CALL_IDS, NATIVE_TOOLS } from './quirks.ts';
import type { Protocol } from './vendors.ts';

/** How servers say that a request does not fit the window. */
export const OVERFLOW = [
  /(prompt|input|request) (is )?too long/i, // Anthropic, Bedrock, z.ai
  /request_too_large|context[_ ](length|window)[_ ]?exceeded/i, // Anthropic, OpenAI, LiteLLM
  /(exceeds?|than) (the )?(model'?s |available )?(max(imum)? )?context (window|size|length|limit)/i, // OpenAI, Together, local servers
  /maximum (context|prompt|model|allowed input) length/i, // OpenRouter, Mistral, xAI, vLLM
  /reduce the length of the messages/i, // Groq, Cerebras
  /input token count.*exceeds/is, // Gemini
  /prompt (token count of \d+ )?exceeds (the limit|max)/i, // Copilot, z.ai
  /context window exceeds limit/i, // MiniMax
  /exceeded model token limit|token limit exceeded/i, // Kimi
  /range of input length should be/i, // Alibaba
  /too many (input |total )?(tokens|text bytes)/i, // Bedrock, Cohere
  /input tokens exceed the configured limit/i, // Azure
  /configured context size is/i,
];

export interface Optional {
  /** What a refusal of it says. */
  named: RegExp;
  /** Where it stands in a request. A path passes through lists. */
  paths: string[];
  /** Replies differ without it, so the person is told. */
  matters?: boolean;
}

const REFUSED =
  /extra|unknown|unrecogni[sz]ed|unexpected|unsupported|invalid|additional prop|not (be )?(support|permit|allow|recogni[sz]|enabled|available)|must be verified|should be|must (be|alternate)|requires|no endpoints/i;

const CACHE_MARKS = ['system.cache_control', 'messages.content.cache_control'];

/** Roles do alternate, so a template that denies it has no role for results. */
const NO_TOOLS: Optional = {
  named:
    /support tool(s| use)|tool.(use|calling).*not supported|tool.choice requires|requires --jinja|roles must alternate/i,
  paths: [NATIVE_TOOLS],
};

/** What a request can do without. Rows are tried in order. */
const OPTIONAL: Record<Protocol, Optional[]> = {
  anthropic: [
    { named: /block_binding|thinking-binding|anthropic.beta|beta flag/i, paths: [BLOCK_BINDING] },
    { named: /\bdisplay\b/, paths: ['thinking.display'] },
    { named: /eager_input_streaming/, paths: ['tools.eager_input_streaming'] },
    { named: /cache_control/, paths: [AUTOMATIC_CACHE] },
    { named: /cache_control/, paths: CACHE_MARKS, matters: true },
    { named: /output_config|\beffort\b/, paths: ['output_config'], matters: true },
    { named: /\bthinking\b(?![.-]\w)|thinking\.type/i, paths: ['thinking', BLOCK_BINDING], matters: true },
  ],
  responses: [
    { named: /reasoning.summar/, paths: ['reasoning.summary'] },
    { named: /prompt_cache_key/, paths: ['prompt_cache_key'] },
    { named: /['"`]include\b|encrypted.content/i, paths: ['include'] },
    { named: /reasoning\.effort|['"`]reasoning\\?['"`]/, paths: ['reasoning'], matters: true },
  ],
  chat: [
    NO_TOOLS,
    { named: /max_completion_tokens.? instead/, paths: ['max_tokens'] },
    { named: /stream_options|include_usage/, paths: ['stream_options'] },
    { named: /reasoning.?effort/i, paths: ['reasoning_effort'], matters: true },
    { named: /reasoning_content(?!.*passed back)/, paths: ['messages.reasoning_content'] },
    { named: /reasoning_details/, paths: ['messages.reasoning_details'] },
    { named: /[.'"`]reasoning\b/, paths: ['messages.reasoning'] },
    { named: /cache_control/, paths: CACHE_MARKS.toReversed(), matters: true },
  ],
  gemini: [
    {
      named: /"id\\?".*function_?(call|response)/i,
      paths: ['contents.parts.functionCall.id', 'contents.parts.functionResponse.id'],
    },
    { named: /thinking|include_?thoughts/i, paths: ['generationConfig.thinkingConfig'], matters: true },
  ],
  ollama: [NO_TOOLS, { named: /\bthink(ing)?\b/, paths: ['think'], matters: true }],
};

const SHORT_IDS_ONLY: Optional = { named: /tool.call.ids?\b.*length (of )?9/i, paths: [FREE_CALL_IDS] };

interface Refusal {
  protocol: Protocol;
  /** The server's whole answer. */
  text: string;
  isBadRequest: boolean;
  omitted: readonly string[];
  sent(field: string): boolean;
}

/** What to leave out of the next try, if that may help. */
export function refusedPart({ protocol, text, isBadRequest, omitted, sent }: Refusal): Optional | undefined {
  const isNamed = ({ named, paths }: Optional): boolean => named.test(text) && !omitted.includes(paths[0] as string);
  if (isNamed(SHORT_IDS_ONLY)) return SHORT_IDS_ONLY;
  if (!isBadRequest || !REFUSED.test(text)) return undefined;
  return OPTIONAL[protocol].find((row) => isNamed(row) && sent(row.paths[0]?.split('.').at(-1) as string));
}
