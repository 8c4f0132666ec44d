import { fileTools } from '@tongs/core/files';
import { searchTools } from '@tongs/core/search';
import type { Feature } from '../../host/host.ts';

export const files: Feature = ({ workspace: { userHome }, text, secrets, permissions, childEnv }) => {
  const tools = [
    ...fileTools({ text, secrets, userHome }),
    ...searchTools({ text, userHome, env: childEnv, mayRead: (...args) => permissions.mayRead(...args) }),
  ];
  return { tools: () => tools };
};
