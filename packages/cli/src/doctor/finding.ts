import { messageOf } from '@tongs/foundation';

export interface Finding {
  name: string;
  /** `absent` is an optional part that is not set up. Only a `fault` fails the command. */
  status: 'ok' | 'absent' | 'warning' | 'fault';
  detail: string;
  /** What to do, unless the detail says it already. */
  cure?: string;
}

/** Turns what a check throws into its finding, so that one broken part hides no other. */
export async function attempt(name: string, check: () => Promise<Finding | Finding[]>): Promise<Finding[]> {
  try {
    return [await check()].flat();
  } catch (error) {
    return [{ name, status: 'fault', detail: messageOf(error) }];
  }
}
