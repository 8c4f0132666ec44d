// What a call may not carry, in any mode.
import { type Access, type Secrets, type ToolCall, ToolError } from '@tongs/foundation';
import { PLACEHOLDER } from '@tongs/foundation/secrets';

const sendsInput = (access: Access[]): boolean => access.some(({ kind }) => kind === 'web' || kind === 'external');

const stringsOf = (value: unknown): string[] =>
  typeof value === 'object' && value !== null ? Object.entries(value).flat().flatMap(stringsOf) : [String(value)];

const commandsOf = (access: Access[]): string[] => access.flatMap((one) => (one.kind === 'command' ? one.command : []));

/** Only the text of an edit gets a secret back. Anywhere else the placeholder itself would be used. */
export function refusePlaceholders({ input }: ToolCall, access: Access[]): void {
  const paths = access.flatMap((one) => ('path' in one ? one.path : []));
  const writes = access.some(({ kind }) => kind === 'write');
  const searches = paths.length > 0 && !writes;
  const texts = [...paths, ...commandsOf(access), ...(searches || sendsInput(access) ? stringsOf(input) : [])];
  const [placeholder] = texts.join('\n').match(PLACEHOLDER) ?? [];
  if (!placeholder) return;
  throw new ToolError(
    `${placeholder} stands for a secret that is hidden from you. It cannot be used in a path, a pattern, a command or a ` +
      'request, so this call did not run. Refer to the secret by its variable, or ask the user.',
  );
}

/** Why the call must not run, if it would send a known secret away. */
export function leakIn({ input }: ToolCall, access: Access[], secrets: Secrets): string | undefined {
  const addresses = commandsOf(access).flatMap((command) => command.match(/https?:\/\/\S+/g) ?? []);
  const sent = sendsInput(access) ? stringsOf(input) : addresses;
  const names = sent.length ? secrets.knownIn(sent.join('\n')) : [];
  if (!names.length) return undefined;
  return `Permission denied. This call would send the secret ${names.join(', ')} away. Go on without it, and say so.`;
}
