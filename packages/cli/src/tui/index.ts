import type { AgentOptions } from '@tongs/agent';

export async function runTui(_prompt: string, _options: AgentOptions): Promise<void> {}
