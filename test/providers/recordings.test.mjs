// Replays the provider streams recorded by github.com/vercel/ai (Apache-2.0), where a copy is at hand:
// one folder for each protocol, one file for each recording, one event on each line.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { data } from '../support/model/frames.mjs';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { MODELS, PROVIDERS } from './models.mjs';

const FOLDER = process.env.TONGS_RECORDINGS ?? join(REPOSITORY, '../shared/streams');
const concat = (pieces) => pieces.map((piece) => piece ?? '').join('');

/** Each protocol's reading of one response, written apart from the adapters. */
const READERS = {
  anthropic(events) {
    const { usage, delta } = events.findLast(({ type }) => type === 'message_delta');
    const counts = { ...events[0].message.usage, ...usage };
    const blocks = events.filter((event) => event.content_block?.type === 'tool_use');
    const argumentsOf = (index) =>
      concat(events.map((event) => (event.index === index ? event.delta?.partial_json : '')));
    return {
      text: concat(events.map((event) => event.delta?.text)) + (delta.stop_details?.explanation ?? ''),
      calls: blocks.map(({ index, content_block }) => [content_block.name, JSON.parse(argumentsOf(index) || '{}')]),
      prompt: counts.input_tokens + (counts.cache_read_input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0),
      output: counts.output_tokens,
      signatures: events.flatMap(
        (event) => event.delta?.signature ?? event.content_block?.content?.[0]?.encrypted_content ?? [],
      ),
    };
  },
  responses(events) {
    const items = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => item);
    const { usage } = events.at(-1).response;
    return {
      text: concat(items.map((item) => (item.type === 'message' ? item.content[0].text : ''))),
      calls: items
        .filter((item) => item.call_id)
        .map((item) => [item.name, item.input ? { input: item.input } : parsed(item.arguments)]),
      prompt: usage.input_tokens,
      output: usage.output_tokens,
      signatures: items.flatMap((item) => item.encrypted_content ?? item.phase ?? []),
    };
  },
  chat(events) {
    const deltas = events.map(({ choices }) => choices[0].delta);
    const pieces = deltas.flatMap((delta) => delta.tool_calls ?? []).map((piece) => piece.function);
    const { usage } = events.at(-1);
    return {
      text: concat(deltas.map((delta) => delta.content)),
      calls: [[pieces[0].name, JSON.parse(concat(pieces.map((piece) => piece.arguments)))]],
      prompt: usage.prompt_tokens,
      output: usage.completion_tokens,
      signatures: [concat(deltas.map((delta) => delta.reasoning_content))],
    };
  },
  gemini(events) {
    const parts = events.flatMap(({ candidates }) => candidates[0].content.parts);
    const usage = events.at(-1).usageMetadata;
    return {
      text: concat(parts.map((part) => part.text)),
      calls: parts.flatMap(({ functionCall: call }) => (call ? [[call.name, call.args]] : [])),
      prompt: usage.promptTokenCount,
      output: usage.candidatesTokenCount + usage.thoughtsTokenCount,
      signatures: parts.flatMap((part) => part.thoughtSignature ?? []),
    };
  },
};

/** One recorded call lacks its closing brace, and must not run with what it has. */
const parsed = (json) => (json.endsWith('}') ? JSON.parse(json) : {});

const MODEL_FOR = {
  anthropic: MODELS.anthropic,
  responses: MODELS.openai,
  chat: 'compatible/any',
  gemini: MODELS.gemini,
};

function responsesIn(path) {
  const responses = [];
  for (const event of readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))) {
    if (!responses.length || ['message_start', 'response.created'].includes(event.type)) responses.push([]);
    responses.at(-1).push(event);
  }
  return responses;
}

describe.skipIf(!existsSync(FOLDER) && !process.env.TONGS_TEST_ALL)('recorded streams', () => {
  const files = existsSync(FOLDER)
    ? readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith('.jsonl'))
    : [];

  test.each(files.length ? files : ['none'])('%s', async (file) => {
    const [protocol] = file.split('/');
    const responses = responsesIn(join(FOLDER, file));
    const script = responses.map((events) => ({
      frames: events.map((event) => (event.type ? `event: ${event.type}\n` : '') + data(event)),
    }));
    const project = makeProject();
    const model = await project.serve([...script, 'Done.', 'Done.'], { providers: PROVIDERS, signatures: false });
    const run = await project.run(['-p', 'go', '--model', MODEL_FOR[protocol], '--output-format', 'stream-json']);

    if (responses[0].some(({ type }) => type === 'error')) {
      expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('quota') });
      expect(model.requests).toHaveLength(1);
      return;
    }
    const lines = run.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const replies = lines.filter(({ type }) => type === 'assistant').map(({ message }) => message);
    expect((await project.run(['-c', '-p', 'more'])).code).toBe(0);
    expect(model.rejections).toEqual([]);
    for (const [i, events] of responses.entries()) {
      const { signatures, ...expected } = READERS[protocol](events);
      const { content, usage } = replies[i];
      expect({
        text: concat(content.map((block) => block.text)),
        calls: content.filter(({ type }) => type === 'tool_use').map(({ name, input }) => [name, input]),
        prompt: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
        output: usage.output_tokens,
      }).toEqual(expected);
      for (const signature of signatures.filter(Boolean)) {
        expect(JSON.stringify(model.requests.at(-1).body)).toContain(JSON.stringify(signature));
      }
    }
  });
});
