import type { Protocol } from './vendors.ts';

/** What a protocol, a vendor or a family of models needs. */
export interface Quirks {
  /** Its chat template may want the user and the model to take turns. */
  alternates?: boolean;
  /** Calls and reasoning may arrive as text. */
  plainText?: boolean;
  /** A reply of reasoning alone is a failure, which another try usually mends. */
  dropsAnswers?: boolean;
  /** It sends nothing of a call until the call is whole. */
  holdsCalls?: boolean;
  /** Each earlier reply must have `reasoning_content`. */
  wantsReasoningField?: boolean;
  /** Nothing is cached without `cache_control`. */
  wantsCacheMarks?: boolean;
  /** `think` is a level, not a switch. */
  thinksByLevel?: boolean;
  /** It is told the user's OpenAI organisation and project. */
  takesAccount?: boolean;
  /** Its ids, which users choose, do not tell whether a model reasons. */
  mayReason?: boolean;
  /** It has a web search of its own, at this list price in US dollars for each query. */
  searchFee?: number;
  /** The fee is for each request, however many queries it makes. */
  billsOneSearch?: boolean;
  /** What it is known to refuse, as in `OPTIONAL`. */
  omits?: string[];
}

/** No field, but refused like one: call ids other than nine letters or digits. */
export const FREE_CALL_IDS = 'free call ids';
/** Without them, the system prompt describes the tools, and calls and results are text. */
export const NATIVE_TOOLS = 'tools';
export const BLOCK_BINDING = 'thinking.block_binding';
export const AUTOMATIC_CACHE = 'cache_control';

/** Matched against `PROTOCOL PROVIDER/ID`. Of two rows that fit, the later wins. */
const ROWS: [RegExp, Quirks][] = [
  [/^(chat|ollama) /, { alternates: true, plainText: true, dropsAnswers: true }],
  [/^gemini /, { dropsAnswers: true }],
  [/^ollama /, { holdsCalls: true }],
  [/^ollama .*gpt-oss/i, { thinksByLevel: true }],
  [/ (anthropic|openai)\//, { searchFee: 0.01 }],
  [/ gemini\//, { searchFee: 0.014 }],
  [/ gemini\/gemini-2/, { searchFee: 0.035, billsOneSearch: true }],
  [/ openai\//, { takesAccount: true }],
  [/^responses azure\//, { mayReason: true }],
  [/deepseek/i, { wantsReasoningField: true }],
  [/ (groq|mistral)\//, { wantsReasoningField: false }],
  [/^chat .*(mi[sx]tral|(mini|dev|code|magi)stral|pixtral|voxtral)/i, { omits: [FREE_CALL_IDS] }],
  [/ mistral\//, { omits: [FREE_CALL_IDS, 'stream_options'] }],
  [/^chat .*\/~?anthropic\/claude/, { wantsCacheMarks: true }],
  [/^anthropic bedrock\//, { omits: [AUTOMATIC_CACHE, 'model', 'stream'] }],
  [/^anthropic vertex\//, { omits: [AUTOMATIC_CACHE, 'model'] }],
];

const found = new Map<string, Quirks>();

export function quirksOf(protocol: Protocol, name: string): Quirks {
  const subject = `${protocol} ${name}`;
  if (!found.has(subject))
    found.set(subject, Object.assign({}, ...ROWS.map(([pattern, quirks]) => pattern.test(subject) && quirks)));
  return found.get(subject) as Quirks;
}
