// What a name says of its value.

/** `dbPassword`, `db.password` and `DB-PASSWORD` all give `db_password`. */
const inWords = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])|([A-Z]{2})([A-Z][a-z])/g, '$1$3_$2$4')
    .replace(/[\W_]+/g, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();

const PASSWORD =
  /(?:pass_?(?:w(?:or)?d|phrase|code)s?|(?:^|_|require|db|pg|ssh|store|key|admin|root)(?:pass|pwd?)|bindpw)(?:_|\d*$)/;
const SECRET =
  /(?:secrets?|tokens?|credentials?|(?:api|access|private|master|signing|encryption)_?key|authorization|bearer|(?:^|_|master)(?:auth(?!_(?!string|code|value|ident$|\d))|creds|psk|pat|salt|pepper|dsn)|amz_signature)(?:_|\d*$)/;
const KEY =
  /(?:^|_|app|auth|secret|priv|license)keys?(?:_?\d*|_(?:base|data|b(?:ase)?64|hex|value|prod\w*|staging|dev|test|live|old|new))$/;
const ANY_KEY = /(?:^|_)key_/;

/** The last word says that the value is something about the secret, or no secret at all. */
const ORDINARY =
  /(?:^|_)(?:host|hostname|port|url|uri|endpoint|address|domain|region|zone|model|env|environment|version|path|file|dir|sock|name|user|username|email|level|mode|type|image|tag|bucket|db|database|lang|locale|tz|encoding|algorithm|ttl|timeout|expiry|limit|length|header|prefix|provider|arn|ref|regexp?|re|pattern|chars|format|fingerprint)$|^git_config_key_/;

/** Keys and tokens that point at something, and open nothing. The model needs them, for the next page of a list above all. */
const POINTER =
  /(?:^|_)(?:(?:web_?socket|public|publishable|pub|site|cache|partition|sort|row|primary|foreign|routing|lookup|object|idempotency|gpg|host|translation|i18n|issue|project)_?key|(?:next|page|paging|pagination|continuation|cursor|sync|resume|change|progress|cancel|idempotency|public_key)_?token)s?$/;

/** A `key` may be any kind of key, so more depends on how its value looks. */
export type NameKind = 'password' | 'secret' | 'key' | 'pointer' | 'ordinary' | 'other';

export function kindOf(name: string): NameKind {
  const words = inWords(name);
  if (POINTER.test(words)) return 'pointer';
  if (ORDINARY.test(words) && !/^pass(?:word)?_(?:db|database|user)$/.test(words)) return 'ordinary';
  if (PASSWORD.test(words)) return 'password';
  if (SECRET.test(words) && !words.endsWith('key_id')) return 'secret';
  if (KEY.test(words)) return 'key';
  return ANY_KEY.test(words) && name === name.toUpperCase() && !words.endsWith('_id') ? 'key' : 'other';
}

export const isSecretKind = (kind: NameKind): boolean => kind === 'password' || kind === 'secret' || kind === 'key';
