import {
  type Gateway,
  type Message,
  ModelError,
  type ModelInfo,
  type ModelRequest,
  type RenderText,
  textOf,
  textPart,
  toolCallsOf,
  UserError,
} from '@tongs/foundation';
import { estimateTokens, usableWindow } from '@tongs/foundation/tokenizer';
import { clip } from './clip.ts';

const TOKENS_PER_RESULT = 600;
const SMALLEST_PIECE = 250;

export interface SummaryJob {
  /** The conversation's own request, whose cached prefix the summary reuses. */
  request: ModelRequest;
  /** Whether that request still fits the model's window. */
  fits: boolean;
  smallModel?: ModelInfo;
  budget: number;
  focus?: string;
}

const isOverflow = (error: unknown): boolean => error instanceof ModelError && error.kind === 'overflow';

/** No tool runs: only the reply's text is read. */
export async function summarise(
  job: SummaryJob,
  gateway: Gateway,
  text: RenderText,
  signal: AbortSignal,
): Promise<string> {
  const instruction = text('compressor/summarise', { words: Math.round(job.budget / 2), focus: job.focus });
  const ask: AskModel = async (request, words) => {
    const messages: Message[] = [...request.messages, { role: 'user', content: [textPart(words)] }];
    const reply = await gateway.complete({ ...request, messages }, { signal });
    signal.throwIfAborted();
    // Words before a call announce the call. They are no summary.
    const usable = reply.stopReason !== 'refusal' && !toolCallsOf(reply).length;
    return usable ? clip(textOf(reply).trim(), job.budget, job.request.model.family) : '';
  };
  try {
    const summary = job.fits && !job.smallModel && (await ask(job.request, instruction));
    if (summary) return summary;
  } catch (error) {
    if (!isOverflow(error)) throw error;
  }
  return inPieces(
    job,
    ask,
    (summary, transcript) => text('compressor/piece', { summary, transcript, instruction }),
    text,
  );
}

type AskModel = (request: ModelRequest, words: string) => Promise<string>;

/** Folds a plain transcript into the summary piece by piece. A piece that overflows is halved. */
async function inPieces(
  { request, smallModel: model = request.model, budget }: SummaryJob,
  ask: AskModel,
  promptFor: (summary: string, transcript: string) => string,
  text: RenderText,
): Promise<string> {
  const bare = { model, sessionId: request.sessionId, system: [text('compressor/system')], tools: [], messages: [] };
  const lines = request.messages.map((message) => lineOf(message, model));
  let room = Math.max(SMALLEST_PIECE, usableWindow(model) * 0.7 - budget);
  let summary = '';
  for (let next = 0; next < lines.length; ) {
    const piece: string[] = [];
    let size = 0;
    for (const line of lines.slice(next)) {
      const clipped = clip(line, room, model.family);
      const tokens = estimateTokens(clipped, model.family);
      if (piece.length && size + tokens > room) break;
      piece.push(clipped);
      size += tokens;
    }
    try {
      summary = await ask(bare, promptFor(summary, piece.join('\n\n')));
      if (!summary) throw new UserError('The model returned an empty summary.');
      next += piece.length;
    } catch (error) {
      room = size / 2;
      if (!isOverflow(error) || room < SMALLEST_PIECE) throw error;
    }
  }
  return summary;
}

function lineOf(message: Message, { family }: ModelInfo): string {
  switch (message.role) {
    case 'user':
      return `[${message.typed === undefined ? 'note' : 'user'}] ${textOf(message)}`;
    case 'tool':
      return `[result of ${message.name}] ${clip(textOf(message), TOKENS_PER_RESULT, family)}`;
    case 'assistant': {
      const calls = toolCallsOf(message).map(({ name, input }) =>
        clip(`${name} ${JSON.stringify(input)}`, TOKENS_PER_RESULT, family),
      );
      return `[assistant] ${[textOf(message), ...calls].join('\n')}`;
    }
  }
}
