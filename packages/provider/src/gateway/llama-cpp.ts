import type { Link } from '../adapters/adapter.ts';
import { HttpFailure } from '../transport/fetch.ts';
import { Response } from '../transport/web-classes.ts';

type Properties = { chat_template_caps?: { supports_tools?: boolean } } | undefined;

/** Where the model's template has no place for tools, llama.cpp drops them in silence. This makes a refusal of that. */
export async function requireTools(link: Link, modelId: string, answer: Response): Promise<void> {
  const url = `${link.baseUrl.replace(/\/v1$/, '')}/props?model=${encodeURIComponent(modelId)}`;
  const properties = (await link
    .fetch(url, { headers: { authorization: link.key && `Bearer ${link.key}` } as Record<string, string> })
    .then((response) => response.json())
    .catch(() => {})) as Properties;
  if (properties?.chat_template_caps?.supports_tools !== false) return;
  answer.discard?.();
  throw new HttpFailure(new Response('', { status: 400 }), 'The chat template does not support tools.');
}
