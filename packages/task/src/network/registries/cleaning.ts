// The user's package managers keep their settings in the sandbox, without what only the proxy may know.
import { HELD } from '../../sandbox/stand-ins.ts';
import type { ConfigFile } from './files.ts';

const SECRET = String.raw`(?:_auth|token|password|passphrase|secret|auth_?ident|(?:\b|_)key)`;
const SECRET_SETTING = new RegExp(
  String.raw`(${SECRET}(?:["']?[ \t]*[=:]|"(?=[ \t]+\S))[ \t]*)("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\S.*)`,
  'gi',
);
const SECRET_ELEMENT = new RegExp(String.raw`(<([\w.-]*(?:${SECRET}|privateKey))>)[^]*?(</\2>)`, 'gi');
const SECRET_VARIABLE = new RegExp(`${SECRET}$`, 'i');

/** The way out, which is now the proxy's to take. */
const ROUTE = String.raw`(?:(?:https?[-_]?|no[-_]?)?proxy|ca(?:file|info|\[\])?|(?:https_?)?(?:ca|cert|key)_?file_?path|(?:client[-_])?cert|certfile|keyfile)`;
const ROUTE_SETTING = new RegExp(String.raw`^[ \t]*"?(?:\S*[:.])?${ROUTE}"?[ \t]*[=: ].*$`, 'gim');
const TOOL_VARIABLE = /^(?:p?npm_config_|yarn_|pip_|uv_|cargo_(?:registr|http_)|goproxy$)/i;
const ROUTE_VARIABLE = new RegExp(`^(?:p?npm_config|yarn|pip|cargo_http)_${ROUTE}$`, 'i');

export const withoutLogins = (text: string): string => text.replace(/(?<=:\/\/)[^\s/"'<>]+@/g, '');

export function cleaned({ format, text }: ConfigFile): string {
  const plain = withoutLogins(text);
  if (format === 'maven') {
    return plain.replace(/<!--.*?-->|<(proxies|httpHeaders)>.*?<\/\1>/gs, '').replace(SECRET_ELEMENT, `$1${HELD}$3`);
  }
  return plain
    .replace(/^[ \t]*[#;].*$/gm, '')
    .replace(ROUTE_SETTING, '')
    .replace(SECRET_SETTING, `$1"${HELD}"`);
}

/** The changes to the environment that take the same out of it, and the variables that the files' secrets refer to. */
export function cleanedVariables(env: NodeJS.ProcessEnv, files: ConfigFile[]): NodeJS.ProcessEnv {
  const secrets = files.flatMap(({ text }) =>
    [SECRET_SETTING, SECRET_ELEMENT, /:\/\/[^\s/]+@/g].flatMap((pattern) => text.match(pattern) ?? []),
  );
  const referred = new Set(secrets.join().match(/(?<=\$\{(?:env\.)?)\w+(?![\w.])/g));
  const changes: NodeJS.ProcessEnv = {};
  for (const [name, value = ''] of Object.entries(env)) {
    if (referred.has(name)) changes[name] = HELD;
    else if (ROUTE_VARIABLE.test(name)) changes[name] = undefined;
    else if (TOOL_VARIABLE.test(name)) changes[name] = SECRET_VARIABLE.test(name) ? HELD : withoutLogins(value);
  }
  return changes;
}
