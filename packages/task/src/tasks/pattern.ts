import { createContext, Script } from 'node:vm';
import { ToolError } from '@tongs/foundation';

const MAX_MATCH_MS = 1000;

/** Matches the pattern as plain text or as a regular expression, which gets a time limit. */
export function matcherFor(pattern: string): (text: string) => boolean {
  const expression = compile(pattern);
  if (!expression) return (text) => text.includes(pattern);
  const context = createContext({ expression, text: '' });
  const test = new Script('expression.test(text)');
  return (text) => {
    if (text.includes(pattern)) return true;
    context.text = text;
    try {
      return test.runInContext(context, { timeout: MAX_MATCH_MS });
    } catch {
      throw new ToolError('The pattern takes too long to match. Use a simpler one, or plain text.');
    }
  };
}

function compile(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, 'im');
  } catch {
    return undefined;
  }
}
