import type { ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client';
import { type ContentPart, type ToolResult, textPart } from '@tongs/foundation';
import { fittingImage } from '../media/index.ts';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

async function binaryPart(data: string, mediaType = 'unknown type'): Promise<ContentPart> {
  const bytes = Buffer.from(data, 'base64');
  const fitting = IMAGE_TYPES.includes(mediaType) ? await fittingImage(bytes, mediaType).catch(() => {}) : undefined;
  return fitting?.image ?? textPart(`[${bytes.length} bytes of ${mediaType}, not shown]`);
}

export async function resourcePart(resource: ReadResourceResult['contents'][number]): Promise<ContentPart> {
  if ('text' in resource) return textPart(resource.text);
  const isText = /^text\/|json$/.test(resource.mimeType ?? '');
  return isText
    ? textPart(Buffer.from(resource.blob, 'base64').toString())
    : binaryPart(resource.blob, resource.mimeType);
}

export async function partOf(block: ContentBlock): Promise<ContentPart> {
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
