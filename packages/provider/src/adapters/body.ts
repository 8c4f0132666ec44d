import { isRecord } from '@tongs/foundation/files';
import type { Turn } from '../history/repair.ts';
import type { WireRequest } from './adapter.ts';

interface Written {
  buffer: Buffer;
  basis: unknown[];
  turns: Turn[];
  /** Where the opening ends, and then each turn. */
  ends: number[];
}

/** By a conversation's first turn, so a body lives as long as its history. */
const lastBodies = new WeakMap<Turn, Written>();

interface Body {
  /** All but the list of messages. It is asked for only when the basis has changed. */
  fields(): object;
  /** What `fields` and `leading` are made from, compared by identity. */
  basis: unknown[];
  omitted?: readonly string[];
  listName: string;
  /** Items that stand before the turns. */
  leading?: object[];
  turns: Turn[];
  encode(turn: Turn): object[];
}

export const basisOf = ({
  system,
  tools,
  turns,
  ...settings
}: WireRequest): Pick<Body, 'basis' | 'omitted' | 'turns'> => ({
  basis: [system, tools, JSON.stringify(settings)],
  omitted: settings.omitted,
  turns,
});

function without(value: unknown, path: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => without(item, path));
  const [name = '', ...deeper] = path;
  if (!isRecord(value) || !(name in value)) return value;
  return { ...value, [name]: deeper.length ? without(value[name], deeper) : undefined };
}

/**
 * Sends a request's JSON. A request is the one before plus a suffix, so its bytes are kept and only the new turns
 * are encoded. They are lent to one request at a time, and come back only once the server has answered it.
 */
export async function sendBody<Result>(body: Body, send: (bytes: Buffer) => Promise<Result>): Promise<Result> {
  const { fields, basis, listName, leading = [], turns, encode, omitted = [] } = body;
  const json = (part: object): string =>
    JSON.stringify(omitted.reduce((rest: unknown, path) => without(rest, path.split('.')), part));
  const key = turns[0] as Turn;
  const last = lastBodies.get(key);
  lastBodies.delete(key);

  let buffer = last?.buffer ?? Buffer.alloc(0);
  const write = (text: string, at: number): number => {
    const end = at + Buffer.byteLength(text);
    if (end > buffer.length) buffer = Buffer.concat([buffer.subarray(0, at)], Math.ceil(end * 1.5));
    buffer.write(text, at);
    return end;
  };

  const ends =
    last && sharedLength(last.basis, basis) === basis.length
      ? last.ends.slice(0, sharedLength(last.turns, turns) + 1)
      : [write(json({ ...fields(), [listName]: leading }).slice(0, -']}'.length), 0)];
  let end = ends.at(-1) as number;
  for (const turn of turns.slice(ends.length - 1)) {
    const items = json({ [listName]: encode(turn) }).slice(`{"${listName}":[`.length, -']}'.length);
    end = write(items && (leading.length || end > (ends[0] as number)) ? `,${items}` : items, end);
    ends.push(end);
  }
  end = write(']}', end);

  const result = await send(buffer.subarray(0, end));
  lastBodies.set(key, { buffer, basis, turns, ends });
  return result;
}

/** For an SDK that takes no bytes. It writes the request without the turns, and this `fetch` puts them in. */
export function fetchWithTurns(send: typeof fetch, list: Omit<Body, 'fields'>): typeof fetch {
  return (url, init) => {
    const fields = (): object => {
      const { [list.listName]: _, ...others } = JSON.parse(init?.body as string);
      return others;
    };
    return sendBody({ ...list, fields }, (body) => send(url, { ...init, body }));
  };
}

function sharedLength(before: unknown[], now: unknown[]): number {
  const differs = before.findIndex((item, i) => item !== now[i]);
  return differs < 0 ? before.length : differs;
}

export const JSON_HEADERS = { 'content-type': 'application/json' };

/** The gateway retries and keeps the time, so the SDKs must not. */
export const SDK_OPTIONS = { maxRetries: 0, timeout: 2 ** 31 - 1, logLevel: 'off' } as const;
