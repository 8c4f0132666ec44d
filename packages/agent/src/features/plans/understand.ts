import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type HookContext, textOf } from '@tongs/foundation';
import { escapeRegExp } from '@tongs/foundation/text';
import * as z from 'zod';
import type { Crew } from './crew.ts';
import type { Intent } from './plan.ts';
import { Submitter } from './submission.ts';
import { keyIn, type Taxonomy } from './taxonomy.ts';

const MAX_ENTITIES = 20;
const MAX_QUESTIONS = 3;

const schema = z.object({
  domain: z.string(),
  category: z.string(),
  subcategory: z.string().optional(),
  confidence: z.number().min(0).max(1),
  language: z.string().optional(),
  entities: z.array(z.object({ type: z.string(), value: z.string().min(1) })).default([]),
  complete: z.boolean().default(true),
  question: z.string().optional(),
  assumption: z.string().optional(),
});

type Submitted = z.infer<typeof schema>;

/** The schema offers the names. `inTaxonomy` checks them, in any letter case. */
const oneOf = (names: string[]): z.ZodString => z.string().meta({ enum: [...new Set(names)] });

/** One structured call gives the intent. While it is unclear the person is asked, and the answer is understood anew. */
export async function understand(
  message: string,
  taxonomy: Taxonomy,
  crew: Crew,
  context: HookContext,
): Promise<Intent> {
  const domains = Object.entries(taxonomy.domains).flatMap(([domain, categories]) =>
    Object.entries(categories).map(([category, examples = []]) => `${domain} / ${category}: ${examples.join(', ')}`),
  );
  const prompt = crew.text('plans/understand', { domains, entityTypes: taxonomy.entities.join(', ') });
  const form = {
    tool: 'submit_intent',
    what: 'intent',
    schema: schema.extend({
      domain: oneOf(Object.keys(taxonomy.domains)),
      category: oneOf(Object.values(taxonomy.domains).flatMap(Object.keys)),
    }),
    accept: (intent: Submitted) => inTaxonomy(intent, taxonomy),
  };
  const role = { id: 'understand', prompt, layout: { id: 'minimal' }, tools: [] };
  const submitter = new Submitter(crew, role, form, 'inherit');
  const { scope, signal } = context;
  const label = 'Understanding the request';
  const dialogue: string[] = [];
  let submitted = await submitter.request({ prompt: message, label }, signal);
  while (!submitted.complete || submitted.confidence < taxonomy.clarify_below) {
    const question = submitted.question || 'What exactly should be done?';
    const mayAsk = dialogue.length < MAX_QUESTIONS;
    const answer = mayAsk && (await scope.ask({ kind: 'text', title: question }, signal))?.trim();
    signal.throwIfAborted();
    if (!answer) {
      dialogue.push(`Assumed: ${submitted.assumption ?? 'the most likely reading of the request.'}`);
      break;
    }
    dialogue.push(`Asked: ${question} Answer: ${answer}`);
    const asked = submitted.question;
    submitted = await submitter.request({ prompt: crew.text('plans/answer', { question, answer }), label }, signal);
    // Asked the same again, the person would only repeat the answer.
    if (asked && submitted.question === asked) break;
  }

  const { domain, category, subcategory, confidence, language } = submitted;
  const entities = submitted.entities
    .slice(0, MAX_ENTITIES)
    .map(async (entity) => ({ ...entity, found: await inProject(entity, crew, context) }));
  const intent = { domain, category, subcategory, confidence, language, entities: await Promise.all(entities) };
  return { ...intent, clarification: dialogue.join('\n') || undefined };
}

function inTaxonomy(intent: Submitted, { domains }: Taxonomy): Submitted {
  const domain = keyIn(domains, intent.domain);
  if (!domain) throw new Error(`"${intent.domain}" is no domain. Use one of: ${Object.keys(domains).join(', ')}.`);
  const categories = domains[domain] ?? {};
  const category = keyIn(categories, intent.category);
  if (category) return { ...intent, domain, category };
  throw new Error(
    `"${intent.category}" is no category of ${domain}. Use one of: ${Object.keys(categories).join(', ')}.`,
  );
}

async function inProject(
  { type, value }: Submitted['entities'][number],
  crew: Crew,
  context: HookContext,
): Promise<boolean> {
  const literal = escapeRegExp(value);
  if (type === 'file' && existsSync(resolve(context.scope.cwd, value))) return true;
  const [tool, pattern] = type === 'file' ? ['glob', `**/${literal}`] : ['grep', literal];
  const result = await crew.runTool(tool, { pattern }, { ...context, quiet: true });
  return !result.isError && !/^No (matches|files)/.test(textOf(result));
}
