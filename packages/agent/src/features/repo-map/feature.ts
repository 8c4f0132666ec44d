import type { CodeMap, MapRequest } from '@tongs/core/repo-map';
import { type AgentScope, UserError } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { Feature } from '../../host/host.ts';
import type { AgentOptions } from '../../options.ts';
import { wireGuards } from '../permissions/feature.ts';

const FILES_IN_PLAY = 12;

export const repoMap: Feature = ({ workspace: { home, userHome }, permissions, childEnv, text }) => {
  const touched = new WeakMap<object, string[]>();
  const inPlay = (scope: AgentScope): string[] => touched.get(scope.conversation) ?? [];
  const load = async () => {
    const { repoMapTool } = await (await import('@tongs/core/repo-map')).loadMapTool();
    const description = text('tools/repo_map');
    return repoMapTool({ description, home, userHome, env: childEnv, permissions, inPlay });
  };
  return {
    deferredTools: () => [{ name: 'repo_map', load }],
    hooks: [
      {
        name: 'files in play',
        afterTool({ call, result, read, written }, { scope }) {
          const paths = call.name === 'read' ? read : written;
          if (paths.length && !result.isError)
            touched.set(scope.conversation, [...new Set([...paths, ...inPlay(scope)])].slice(0, FILES_IN_PLAY));
          return undefined;
        },
      },
    ],
  };
};

/** The map that the model would get of `path`, under the same read rules. */
export async function mapFor(
  workspace: Workspace,
  options: AgentOptions,
  path: string,
  request: Pick<MapRequest, 'tokens' | 'focus' | 'onProgress' | 'signal'>,
): Promise<CodeMap> {
  const { home, userHome, tree, cwd } = workspace;
  const { locate, mapOf } = await import('@tongs/core/repo-map');
  const { permissions, childEnv } = await wireGuards({ workspace, options });
  const target = locate(path, workspace, userHome);
  const mayRead = (file: string): boolean => permissions.mayRead(file, { tree, cwd, mode: 'default' }, target.path);
  if (!mayRead(target.path)) throw new UserError(`The permission rules keep ${target.name} from being read.`);
  return mapOf({ ...request, home, cwd, project: tree.project, env: childEnv, target, family: 'claude', mayRead });
}
