import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isPrivateAddress } from '@tongs/foundation/addresses';
import { type Connection, inBrackets, ruleFor, rulingOn } from '@tongs/foundation/connections';
import { cite } from '@tongs/foundation/permissions';
import { shellQuote, shortened } from '@tongs/foundation/text';
import { type Address, ignore, SERVICE_PORTS } from './door.ts';
import type { NetworkOptions } from './options.ts';
import type { Registries, Registry } from './registries/registries.ts';
import type { Visitor } from './visitor.ts';

const MAX_SHOWN = 300;

export interface Wish extends Connection {
  /** Its first request, such as `GET https://example.com/a`, if it speaks HTTP. */
  request?: string;
  /** Its `User-Agent`. */
  client?: string;
}

export interface Pass {
  /** The rule or person that allowed it. */
  by: string;
  registry?: Registry;
  /** The ones that were judged. None if the name is not known here, though the user's proxy may know it. */
  addresses: LookupAddress[];
}

/** Its message is for the model. */
export class Blocked extends Error {
  readonly by: string;

  constructor(message: string, by: string) {
    super(message.trim());
    this.by = by;
  }
}

export const placeOf = ({ host, port }: Address): string => `${inBrackets(host)}${port === 443 ? '' : `:${port}`}`;

/** It brings its own certificates. */
export const isBrowser = (client = ''): boolean => /(?:Chrome|Firefox)\/\d/.test(client);

/** Decides on each connection, asks where it must, and keeps the record. */
export class Gate {
  readonly #options: NetworkOptions;
  readonly #registries: Registries;
  readonly #distrusted = new Set<string>();
  #lastQuestion: Promise<unknown> = Promise.resolve();

  constructor(options: NetworkOptions, registries: Registries) {
    this.#options = options;
    this.#registries = registries;
  }

  /**
   * Whether the verdict depends on what the connection carries, or a login must be added to it.
   * A program that `distrusts` the sandbox's authority is asked about as a whole.
   */
  mustLookInside(visitor: Visitor, address: Address, distrusts = false): boolean {
    const hasFailed = this.#distrusted.has(placeOf(address));
    const registries = this.#registries;
    const isRegistry =
      !!registries.knownAt(address) || registries.hasLoginAt(address) || registries.hasProjectLoginAt(address);
    if (this.allowsAnything(visitor, address)) return isRegistry && !hasFailed && !distrusts;
    if (isRegistry || this.#isRuledIn({ ...address, sends: false })) return true;
    return !hasFailed && !distrusts && address.host !== 'localhost' && !SERVICE_PORTS.includes(address.port);
  }

  noteDistrust(visitor: Visitor, address: Address): void {
    const again = this.#distrusted.has(placeOf(address));
    this.#distrusted.add(placeOf(address));
    const wish = { ...address, sends: true };
    const mayWork = !again && (visitor.scope.attended || this.mustLookInside(visitor, address));
    this.#record(
      visitor,
      wish,
      'denied',
      this.#refusal(visitor, wish, 'certificate refused', { distrust: true, mayWork }).by,
    );
  }

  noteLostLogin(visitor: Visitor, address: Address): void {
    const mayLeave = this.#options.mayLeave && visitor.scope.attended;
    const rule = ruleFor({ ...address, sends: true });
    visitor.tell(this.#options.text('reminders/network-login', { place: placeOf(address), rule, mayLeave }));
  }

  allowsAnything({ answers }: Visitor, address: Address): boolean {
    const anything = { ...address, sends: true };
    return this.#isRuledIn(anything) || answers.get(ruleFor(anything)) === true;
  }

  #isRuledIn(connection: Connection): boolean {
    const { allowed, named, restricted } = rulingOn(connection, this.#options.rules());
    return !restricted && !!(connection.host === 'localhost' ? named : allowed);
  }

  /** Rejects with `Blocked`. */
  async admit(visitor: Visitor, wish: Wish): Promise<Pass> {
    try {
      const pass = await this.#decide(visitor, wish);
      this.#record(visitor, wish, 'allowed', pass.by);
      return pass;
    } catch (error) {
      if (error instanceof Blocked) this.#record(visitor, wish, 'denied', error.by);
      throw error;
    }
  }

  /** A download's address and headers could carry a secret away, so each is checked. Throws `Blocked`. */
  refuseSecrets(visitor: Visitor, wish: Wish, text: string): void {
    // A registry's own address may hold a key.
    const [secret] = this.#options.secrets.knownIn(text.replace(this.#registries.knownAt(wish)?.url.href ?? '', ''));
    if (!secret) return;
    this.#record(visitor, { ...wish, request: undefined }, 'denied', `secret ${secret}`);
    throw this.#refusal(visitor, wish, 'secret', { secret });
  }

  async #decide(visitor: Visitor, wish: Wish): Promise<Pass> {
    const { restricted, allowed, named } = rulingOn(wish, this.#options.rules());
    if (restricted?.effect === 'deny') throw this.#refusal(visitor, wish, cite(restricted), { denied: true });
    const listing = this.#options.listing();
    if (listing && !rulingOn(wish, listing).allowed)
      throw this.#refusal(visitor, wish, "managed settings' limit on hosts", { denied: true });

    // Most of what a browser asks for is its maker's business.
    if (!allowed && isBrowser(wish.client) && !visitor.spec.command.toLowerCase().includes(wish.host)) {
      visitor.keptFromBrowser.add(wish.host);
      throw new Blocked(`The sandbox blocked ${wish.host}.`, 'not named in the command');
    }

    const needsRegistry = !allowed || this.#registries.hasLoginAt(wish);
    const registry = needsRegistry ? await this.#registries.at(wish, wish.client) : this.#registries.knownAt(wish);
    const asRegistry = !!registry && !wish.sends;
    // A name is looked up only once it is allowed, since the name server learns it.
    if (!restricted && (asRegistry || allowed)) {
      const addresses = await addressesOf(wish);
      const isPublic = addresses.length > 0 && !addresses.some(({ address }) => isPrivateAddress(address));
      if (asRegistry && (isPublic || !registry.unnamed))
        return { by: `registry of ${registry.tool}`, registry, addresses };
      const rule = named ?? (isPublic ? allowed : undefined);
      if (rule) return { by: cite(rule), registry, addresses };
    } else if (registry && !restricted) throw this.#refusal(visitor, wish, 'downloads only', { upload: true });

    const reason = restricted
      ? `The ${cite(restricted)} covers it.`
      : (allowed || asRegistry) && `${wish.host} may be on this machine or its private network.`;
    // One question at a time: its answer may settle the next.
    const asking = this.#lastQuestion.then(() => this.#ask(visitor, wish, reason || ''));
    this.#lastQuestion = asking.catch(ignore);
    return { by: await asking, registry, addresses: await addressesOf(wish) };
  }

  async #ask(visitor: Visitor, wish: Wish, warning: string): Promise<string> {
    const { rules, grant, secrets } = this.#options;
    const { scope, answers, spec } = visitor;
    const { named, restricted } = rulingOn(wish, rules());
    if (named && !restricted) return cite(named);
    const rule = ruleFor(wish);
    const known = answers.get(ruleFor({ ...wish, sends: true })) === true || answers.get(rule);
    if (known === true) return 'user (once)';
    if (known) throw this.#refusal(visitor, wish, 'user', { declined: true, ...known });
    if (!scope.attended)
      throw this.#refusal(visitor, wish, 'nobody to ask', { asksBy: restricted && cite(restricted) });

    const isLocal = wish.host === 'localhost';
    const onlyDownloads = rule.startsWith('WebFetch');
    const place = isLocal ? `port ${wish.port} of this machine` : placeOf(wish);
    const offer = onlyDownloads ? `downloads from ${wish.host}` : `any connection to ${place}`;
    const unanswered = (): void => void this.#refusal(visitor, wish, '', { unanswered: true });
    visitor.ended.addEventListener('abort', unanswered);
    const answer = await scope.ask(
      {
        kind: 'permission',
        callId: spec.callId ?? '',
        tool: 'network',
        title: onlyDownloads ? `Download from ${place}` : `${wish.request ? 'Send data' : 'Connect'} to ${place}`,
        preview: {
          kind: 'text',
          text: secrets.mask(
            [spec.command, wish.request].flatMap((line) => (line ? shortened(line, MAX_SHOWN) : [])).join('\n'),
          ),
        },
        risk: onlyDownloads ? 'caution' : 'unknown',
        reason:
          `A sandboxed command waits for it. ${onlyDownloads ? 'Uploads stay blocked.' : 'Undo cannot take back what it sends.'} ${warning}`.trim(),
        offer: restricted ? undefined : offer,
        everywhere: !restricted,
      },
      visitor.ended,
    );
    visitor.ended.removeEventListener('abort', unanswered);
    if (visitor.ended.aborted) throw new Blocked('The command has ended.', 'no answer');
    if (!answer || answer.decision === 'deny') {
      answers.set(rule, { said: answer?.note });
      throw this.#refusal(visitor, wish, 'user', { declined: true, said: answer?.note });
    }
    if (answer.decision === 'once' || restricted) answers.set(rule, true);
    else grant([rule], answer.everywhere ? 'everywhere' : answer.decision);
    return `user (${answer.decision})`;
  }

  #refusal(visitor: Visitor, wish: Wish, by: string, why: Record<string, unknown>): Blocked {
    const { text, mayLeave, secrets } = this.#options;
    const { attended } = visitor.scope;
    const [rule, place] = [ruleFor(wish), placeOf(wish)];
    const what = wish.request
      ? `${wish.sends ? 'an upload to' : 'a download from'} ${place}`
      : `a connection to ${place}`;
    const message = text('reminders/network-blocked', { what, rule, by, mayLeave: mayLeave && attended, ...why });
    const advice =
      (why.secret && `It held the secret ${why.secret}.`) ||
      ((why.denied || why.asksBy) && `The ${why.asksBy ?? by} covers it.`) ||
      `To allow it, pass --allowedTools ${shellQuote(rule)}`;
    const warning = secrets.mask(`The sandbox blocked ${what}. ${advice}`);
    visitor.tell(message, attended || why.mayWork ? undefined : { level: 'warning', text: warning });
    return new Blocked(message, by);
  }

  #record({ scope, spec }: Visitor, wish: Wish, decision: 'allowed' | 'denied', by: string): void {
    const { audit, secrets } = this.#options;
    const title = secrets.mask(
      wish.request?.replace(/\?.*/s, '') ?? `Connect to ${inBrackets(wish.host)}:${wish.port}`,
    );
    audit.record({
      sessionId: scope.sessionId,
      agent: scope.id,
      callId: spec.callId ?? '',
      tool: 'network',
      title: shortened(title, MAX_SHOWN),
      decision,
      by,
      confined: true,
      isError: decision === 'denied',
      files: [],
    });
  }
}

async function addressesOf({ host }: Address): Promise<LookupAddress[]> {
  if (host !== 'localhost') return lookup(host, { all: true }).catch(() => []);
  return [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
}
