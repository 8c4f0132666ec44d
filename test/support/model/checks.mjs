import { createHash } from 'node:crypto';

export const NAME = /^[a-zA-Z0-9_-]{1,64}$/;

/** `vendor` makes one protocol's signature worthless in another. */
export const sign = (text, vendor = '') =>
  createHash('sha256')
    .update(vendor + text)
    .digest('base64');

export class Rejection extends Error {
  constructor(message, status = 400) {
    super(message);
    this.status = status;
  }
}

export function demand(condition, message, status) {
  if (!condition) throw new Rejection(message, status);
}

export const isTestKey = (key) => /^(Bearer )?dummy-key/.test(key ?? '');

/** Every call gets exactly one result, before the conversation moves on. */
export function checkPairs(messages) {
  const seen = new Set();
  const open = new Set();
  const noneOpen = () => demand(!open.size, `Tool calls without a result: ${[...open]}`);
  for (const [i, message] of messages.entries()) {
    const sameReply = message.role === 'assistant' && messages[i - 1]?.role === 'assistant';
    for (const { id } of message.results) demand(open.delete(id), `A tool result without a call: ${id}`);
    if (!sameReply && (message.text || !message.results.length)) noneOpen();
    for (const { id } of message.calls) {
      demand(!seen.has(id), `A tool call id is used twice: ${id}`);
      seen.add(id);
      open.add(id);
    }
  }
  noneOpen();
}
