import { causesOf, messageOf } from '@tongs/foundation';

/** What a server said when it refused a request for want of authorization. */
export interface Challenge {
  scope?: string;
  resourceMetadataUrl?: URL;
}

export class SignInNeeded extends Error {
  readonly challenge: Challenge;

  constructor(challenge: Challenge) {
    super('it needs a sign-in');
    this.challenge = challenge;
  }
}

/** The server has forgotten this client, so it did not carry out the request. */
export class SessionExpired extends Error {}

/** The innermost cause says the most: "connect ECONNREFUSED" rather than "fetch failed". */
export function rootCause(error: unknown): string {
  return (causesOf(error).map(messageOf).findLast(Boolean) ?? 'unknown error').slice(0, 1000).replace(/\.$/, '');
}
