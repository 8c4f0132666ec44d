import type { ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client';
import { type ContentPart, type ToolResult, textPart } from '@tongs/foundation';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
/** In base64 characters. A provider rejects a whole request for a larger image. */
const MAX_IMAGE = 5_000_000;

function binaryPart(data: string, mediaType = 'unknown type'): ContentPart {
  if (IMAGE_TYPES.includes(mediaType) && data.length <= MAX_IMAGE) return { type: 'image', mediaType, data };
  return textPart(`[${Buffer.byteLength(data, 'base64')} bytes of ${mediaType}, not shown]`);
}

export function resourcePart(resource: ReadResourceResult['contents'][number]): ContentPart {
  if ('text' in resource) return textPart(resource.text);
  const isText = /^text\/|json$/.test(resource.mimeType ?? '');
  return isText
    ? textPart(Buffer.from(resource.blob, 'base64').toString())
    : binaryPart(resource.blob, resource.mimeType);
}

export function partOf(block: ContentBlock): ContentPart {
  switch (block.type) {
    case 'text':
      return textPart(block.text);
    case 'image':
    case 'audio':
      return binaryPart(block.data, block.mimeType);
    case 'resource':
      return resourcePart(block.resource);
    case 'resource_link':
      return textPart(`[Resource ${block.uri}: ${block.description ?? block.name}]`);
  }
}

export function resultOf(parts: ContentPart[]): ToolResult {
  return {
    text: parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
    images: parts.filter((part) => part.type === 'image'),
  };
}
