import {
  type ContentPart,
  type HookContext,
  type RenderText,
  type ToolMessage,
  textOf,
  textPart,
} from '@tongs/foundation';
import { shownPath } from '@tongs/foundation/paths';
import type { Reference } from '@tongs/prompt/references';
import type { CallContext } from '../../pipeline/call.ts';

const MAX_MENTIONS = 20;

export interface AttachPorts {
  text: RenderText;
  /** Through the whole pipeline, so that the rules, hooks, masks and caps of the model's own reads hold. */
  runTool(name: string, input: Record<string, unknown>, context: CallContext): Promise<ToolMessage>;
}

/** The files, images and folder listings that a message names with `@`. */
export async function attachMentions(
  mentions: Reference[],
  { scope, signal }: HookContext,
  { text, runTool }: AttachPorts,
): Promise<ContentPart[]> {
  const warn = (problem: string): void => scope.emit({ type: 'notice', level: 'warning', text: problem });
  if (mentions.length > MAX_MENTIONS)
    warn(`Only the first ${MAX_MENTIONS} of ${mentions.length} mentions are attached.`);
  const parts: ContentPart[] = [];
  for (const mention of mentions.slice(0, MAX_MENTIONS)) {
    const result = await runTool(mention.isFolder ? 'glob' : 'read', inputFor(mention), { scope, signal, quiet: true });
    if (signal.aborted) break;
    const name = shownPath(scope.cwd, mention.path);
    if (result.isError) warn(`@${name} could not be read, so it is not attached.`);
    parts.push(
      textPart(text('reminders/mention', { name, content: textOf(result), failed: result.isError })),
      ...result.content.filter((part) => part.type === 'image'),
    );
  }
  return parts;
}

function inputFor({ path, isFolder, lines }: Reference): Record<string, unknown> {
  if (isFolder) return { pattern: '**', path };
  return { file_path: path, ...(lines && { offset: lines.first, limit: Math.max(1, lines.last - lines.first + 1) }) };
}
