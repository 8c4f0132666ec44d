import { MIMEType } from 'node:util';
import { ToolError } from '@tongs/foundation';
import { decodeBuffer } from 'encoding-sniffer';
import type { WebResponse } from './request.ts';

const HTML = ['text/html', 'application/xhtml+xml'];
const MEDIA = /^(?:audio|video|font|image(?!\/svg))\/|^application\/pdf$/;
/** Enough for a byte-order mark. Only HTML declares its encoding further in. */
const MARK_BYTES = 3;

/** HTML as Markdown, and any other text as it is. */
export async function textOfResponse({ headers, body }: WebResponse, url: URL, signal: AbortSignal): Promise<string> {
  const type = mediaType(headers['content-type']);
  const isHtml = HTML.includes(type.essence);
  const text = decodeBuffer(body, {
    transportLayerEncodingLabel: type.params.get('charset') ?? undefined,
    defaultEncoding: 'utf-8',
    ...(!isHtml && { maxBytes: MARK_BYTES }),
  });
  if (isHtml) return (await import('./markdown.ts')).mainContent(text, url, signal);
  if (MEDIA.test(type.essence) || text.includes('\0')) {
    throw new ToolError(`${url.href} is not text (${type.essence}, ${body.length} bytes), so it cannot be shown.`);
  }
  return text;
}

function mediaType(header = ''): MIMEType {
  try {
    return new MIMEType(header);
  } catch {
    return new MIMEType('application/octet-stream');
  }
}
