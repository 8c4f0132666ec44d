import {
  type AgentHook,
  defineTool,
  type ModelInfo,
  type RenderText,
  type Secrets,
  type Tool,
} from '@tongs/foundation';
import * as z from 'zod';
import type { OnHost } from './location.ts';

export interface FilePorts {
  text: RenderText;
  secrets: Pick<Secrets, 'mask' | 'unmask'>;
  userHome: string;
  onHost?: OnHost;
}

const file_path = z.string();
const readInput = z.object({
  file_path,
  offset: z.int().min(0).optional(),
  limit: z.int().min(1).optional(),
  column: z.int().min(1).optional(),
  pages: z.union([z.string(), z.int()]).optional(),
});
const writeInput = z.object({ file_path, content: z.string() });
const replacement = z.object({ old_string: z.string(), new_string: z.string(), replace_all: z.boolean().optional() });
const cellEdit = z.object({
  cell_id: z.string(),
  new_source: z.string(),
  cell_type: z.enum(['code', 'markdown', 'raw']),
  edit_mode: z.enum(['replace', 'insert', 'delete']),
});
const editInput = z.object({
  file_path,
  ...replacement.partial().shape,
  edits: z.array(replacement).optional(),
  ...cellEdit.partial().shape,
});

export type ReadInput = z.infer<typeof readInput>;
export type WriteInput = z.infer<typeof writeInput>;
export type EditInput = z.infer<typeof editInput>;
export type Replacement = z.infer<typeof replacement>;

const knowsPatches = (model: ModelInfo): boolean => model.family === 'openai';

const PRINTS_FILES = /\b(?:cat|bat|nl|head|tail|sed|less|more|tee)\b/;

/** Spares the model a `read` before it rewrites a file that a command has just shown. */
export const printedFilesHook = (onHost: OnHost): AgentHook => ({
  name: 'printed files',
  async afterTool(finished, { scope }) {
    if (finished.named?.length && PRINTS_FILES.test(String(finished.call.input.command)))
      (await import('./printed.ts')).notePrinted(finished, scope, onHost);
    return undefined;
  },
});

/** Only the definitions load at start. */
export function fileTools(ports: FilePorts): Tool[] {
  const { text } = ports;
  return [
    defineTool({
      name: 'read',
      description: text('tools/read'),
      input: readInput,
      unlisted: ['pages'],
      otherNames: { detail: null },
      prepare: async (input, scope) => (await import('./read.ts')).prepareRead(input, scope, ports),
    }),
    defineTool({
      name: 'write',
      edits: true,
      description: text('tools/write'),
      input: writeInput,
      offeredTo: (model) => !knowsPatches(model),
      prepare: async (input, scope) => (await import('./write.ts')).prepareWrite(input, scope, ports),
    }),
    defineTool({
      name: 'edit',
      edits: true,
      description: text('tools/edit'),
      input: editInput,
      unlisted: Object.keys(cellEdit.shape),
      offeredTo: (model) => !knowsPatches(model),
      prepare: async (input, scope) => (await import('./edit.ts')).prepareEdit(input, scope, ports),
    }),
    defineTool({
      name: 'apply_patch',
      edits: true,
      description: text('tools/apply_patch'),
      input: z.object({ input: z.string() }),
      offeredTo: knowsPatches,
      prepare: async ({ input }, scope) => (await import('./patch.ts')).preparePatch(input, scope, ports),
    }),
  ];
}
