import type { AgentScope } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';

const STATE = 'securityKey';

/** Marks the user's own words. It is fixed for a conversation. */
export function securityKey({ conversation }: AgentScope): string {
  const key = conversation.state<string>(STATE) ?? randomHex(16);
  conversation.setState(STATE, key);
  return key;
}

/** Takes out the agent's key and its parents'. Without one, no text can pose as the user. */
export function withoutKeys(text: string, scope: AgentScope | undefined): string {
  if (!scope) return text;
  const key = scope.conversation.state<string>(STATE);
  return withoutKeys(key ? text.replace(new RegExp(key, 'gi'), '[key removed]') : text, scope.parent);
}

/** Cuts a prompt before the paragraph that first holds the key. All conversations share, and cache, the first part. */
export function splitAtKey(prompt: string, key: string): string[] {
  const cut = prompt.includes(key) ? prompt.lastIndexOf('\n\n', prompt.indexOf(key)) : -1;
  return cut > 0 ? [prompt.slice(0, cut), prompt.slice(cut + 2)] : [prompt];
}
