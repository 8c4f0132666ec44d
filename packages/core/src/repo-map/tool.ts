import { type AgentScope, defineTool, type Permissions, type Tool } from '@tongs/foundation';
import * as z from 'zod';
import { locate } from '../files/location.ts';
import { mapOf } from './map.ts';

export interface MapToolPorts {
  description: string;
  home: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
  permissions: Pick<Permissions, 'mayRead'>;
  /** The files that the agent lately read or changed. */
  inPlay(scope: AgentScope): string[];
}

export function repoMapTool({ description, userHome, permissions, inPlay, ...ports }: MapToolPorts): Tool {
  return defineTool({
    name: 'repo_map',
    description,
    input: z.object({
      path: z.string().optional(),
      focus: z.array(z.string()).optional(),
      tokens: z.int().min(50).max(20_000).optional(),
    }),
    prepare({ path, focus = [], tokens }, scope) {
      const { cwd, model } = scope;
      const target = locate(path || '.', scope, userHome);
      return {
        title: `Map ${target.name}`,
        access: [{ kind: 'read', path: target.path }],
        async run({ callId, signal }) {
          const progress = (text?: string): void => scope.emit({ type: 'progress', id: callId, text });
          const { text } = await mapOf({
            ...ports,
            cwd,
            project: scope.tree.project,
            target,
            tokens,
            signal,
            family: model.family,
            focus: focus.length ? focus : inPlay(scope),
            mayRead: (file) => permissions.mayRead(file, scope, target.path),
            onProgress: progress,
          }).finally(progress);
          return { text };
        },
      };
    },
  });
}
