import type { RawCall } from '../draft.ts';

export interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null } | null;
  /** Gemini's signature, where it is served through this protocol. */
  extra_content?: unknown;
}

type Pending = RawCall & { index?: number; args: string };

/** Gathers streamed calls. Servers leave out ids and indexes, and give two calls the same of either. */
export class CallAssembler {
  readonly calls: Pending[] = [];

  add({ index, id, function: called, extra_content }: CallDelta): void {
    const { name, arguments: args } = called ?? {};
    const piece = typeof args === 'string' ? args : args ? JSON.stringify(args) : '';
    let call = this.calls.findLast((known) => (index === undefined ? !id || known.id === id : known.index === index));
    if (!call || startsAnother(call, id, name, piece)) {
      call = { index, args: '' };
      this.calls.push(call);
    }
    call.id ||= id;
    call.name ||= name;
    call.args += piece;
    if (extra_content) call.replay = { extra_content };
  }
}

function startsAnother(call: Pending, id: CallDelta['id'], name: string | null | undefined, piece: string): boolean {
  if (!name || !call.name) return false;
  if (name !== call.name || (id && call.id && id !== call.id)) return true;
  // Some servers repeat the name in every delta, so it starts a call only after whole arguments.
  return (piece ? piece.trimStart().startsWith('{') : !id) && isJson(call.args);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
