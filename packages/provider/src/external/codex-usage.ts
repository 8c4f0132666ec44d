import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type * as Sdk from '@openai/codex-sdk';
import { type Delegation, type ExternalSession, NO_TOKENS, promptTokens, type Usage } from '@tongs/foundation';
import { growth } from './totals.ts';

/**
 * Counts what a thread has used since it was last counted, and returns its new state. The SDK gives only the total of a finished turn, and no model.
 * Codex's own record adds the model and each request, also of a turn that was stopped.
 */
export function countUsage(
  job: Delegation,
  { id: threadId, spent: counted = NO_TOKENS }: ExternalSession,
  finalTotal: Sdk.Usage | undefined,
  env: NodeJS.ProcessEnv,
): ExternalSession {
  const size = (usage: Usage): number => promptTokens(usage) + usage.output;
  const { model = job.model, totals } = readRecord(env.CODEX_HOME ?? join(env.HOME ?? homedir(), '.codex'), threadId);
  let spent = counted;
  for (const total of [...totals, ...(finalTotal ? [finalTotal] : [])].map(usageOf)) {
    if (size(total) <= size(spent)) continue;
    job.spend(growth(total, spent), model);
    spent = total;
  }
  const session = { id: threadId, spent };
  job.keepSession(session);
  return session;
}

function usageOf(usage: Sdk.Usage): Usage {
  const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite = 0 } = usage;
  return { input: usage.input_tokens - cacheRead - cacheWrite, output: usage.output_tokens, cacheRead, cacheWrite };
}

function readRecord(codexHome: string, threadId: string): { model?: string; totals: Sdk.Usage[] } {
  const folder = join(codexHome, 'sessions');
  const record: ReturnType<typeof readRecord> = { totals: [] };
  try {
    const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((name) =>
      name.endsWith(`${threadId}.jsonl`),
    );
    for (const line of file ? readFileSync(join(folder, file), 'utf8').trim().split('\n') : []) {
      if (!/"(turn_context|token_count)"/.test(line)) continue;
      const { type, payload } = JSON.parse(line);
      if (type === 'turn_context') record.model = payload.model;
      if (payload?.type === 'token_count' && payload.info) record.totals.push(payload.info.total_token_usage);
    }
  } catch {
    // The record is missing or cut short. The final total still counts, without a price.
  }
  return record;
}
