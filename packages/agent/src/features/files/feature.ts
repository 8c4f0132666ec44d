import { fileTools, printedFilesHook } from '@tongs/core/files';
import { searchTools } from '@tongs/core/search';
import type { Feature } from '../../host/host.ts';
import { confinesCommands } from '../sandbox/feature.ts';

export const files: Feature = (host) => {
  const { workspace, text, secrets, permissions, childEnv, disk } = host;
  const { userHome } = workspace;
  const onHost = (path: string): string => (confinesCommands(host) ? disk.onHost(path) : path);
  const tools = [
    ...fileTools({ text, secrets, userHome, onHost }),
    ...searchTools({ text, userHome, onHost, env: childEnv, mayRead: (...args) => permissions.mayRead(...args) }),
  ];
  return { tools: () => tools, hooks: [printedFilesHook(onHost)] };
};
