import type { Gateway } from '@tongs/foundation';
import { createGateway } from '@tongs/provider/gateway';
import type { Feature } from './host.ts';
import type { Basics } from './services.ts';

export async function wireGateway({ workspace }: Basics): Promise<Gateway> {
  return createGateway(workspace.env);
}

export const models: Feature = () => ({});
