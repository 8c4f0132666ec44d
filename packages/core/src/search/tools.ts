import { type AgentScope, defineTool, type RenderText, type Tool } from '@tongs/foundation';
import * as z from 'zod';
import type { OnHost } from '../files/location.ts';

export interface SearchPorts {
  text: RenderText;
  env: NodeJS.ProcessEnv;
  userHome: string;
  onHost?: OnHost;
  /** `folder` is where the call was allowed to search. */
  mayRead(path: string, scope: AgentScope, folder: string): boolean;
}

const common = { pattern: z.string(), path: z.string().optional(), offset: z.int().min(0).optional() };
const globInput = z.object(common);
const grepInput = z.object({
  ...common,
  glob: z.string().optional(),
  output_mode: z.enum(['content', 'files_with_matches', 'count']).optional(),
  '-i': z.boolean().optional(),
  '-C': z.int().min(0).optional(),
  '-A': z.int().min(0).optional(),
  '-B': z.int().min(0).optional(),
  type: z.string().optional(),
  multiline: z.boolean().optional(),
  head_limit: z.int().min(0).optional(),
});

export type GlobInput = z.infer<typeof globInput>;
export type GrepInput = z.infer<typeof grepInput>;

/** Only the definitions load at start. */
export function searchTools(ports: SearchPorts): Tool[] {
  return [
    defineTool({
      name: 'glob',
      description: ports.text('tools/glob'),
      input: globInput,
      prepare: async (input, scope) => (await import('./glob.ts')).prepareGlob(input, scope, ports),
    }),
    defineTool({
      name: 'grep',
      description: ports.text('tools/grep'),
      input: grepInput,
      unlisted: ['-A', '-B', 'type'],
      otherNames: { '-n': null },
      prepare: async (input, scope) => (await import('./grep.ts')).prepareGrep(input, scope, ports),
    }),
  ];
}
