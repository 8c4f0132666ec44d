/** Tokens that their issuers make recognisable: how each starts, and the expression for the rest. */
export const TOKEN_SHAPES = [
  { name: 'api-key', starts: ['sk-'], rest: '(?=[\\w-]{0,200}[\\dA-Z])[\\w-]{20,}' },
  { name: 'github-token', starts: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'], rest: '\\w{20,}' },
  { name: 'gitlab-token', starts: ['glpat-'], rest: '[\\w-]{20,}' },
  { name: 'aws-key', starts: ['AKIA', 'ASIA'], rest: '[A-Z\\d]{16}\\b' },
  { name: 'google-key', starts: ['AIza', 'ya29.', 'GOCSPX-'], rest: '[\\w-]{28,}' },
  { name: 'slack-token', starts: ['xoxb-', 'xoxp-', 'xoxa-', 'xoxs-', 'xapp-'], rest: '\\d[\\w-]{10,}' },
  { name: 'stripe-key', starts: ['sk_live_', 'sk_test_', 'rk_live_', 'whsec_'], rest: '[A-Za-z\\d]{16,}' },
  { name: 'token', starts: ['gsk_', 'npm_', 'hf_', 'xai-', 'dop_v1_', 'shpat_'], rest: '[A-Za-z\\d]{30,}' },
  { name: 'pypi-token', starts: ['pypi-AgE'], rest: '[\\w-]{30,}' },
  { name: 'sendgrid-key', starts: ['SG.'], rest: '[\\w-]{20,}\\.[\\w-]{20,}' },
  { name: 'jwt', starts: ['eyJ'], rest: '[\\w-]{8,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]{16,}' },
];

export const KEY_START = '-----BEGIN ';

/** A private key, up to its end or to the end of a text that cuts it short. */
export const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:(?!-----END ).){0,16384})(-----END )?/gs;

/** One line of a key's body, of which only the last is short. In JSON it follows the two characters `\n`. */
export const KEY_LINE = /(?<!\\)(?:[A-Za-z\d+/]{40,}={0,2}|[A-Za-z\d+/]{12,}={0,2}(?=(?:\\n|[\s\d]){1,12}$))/g;

export const URL_PASSWORD = /:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})@/g;

const SECRET_NAME =
  /(?:SECRET|TOKEN|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|AUTHORIZATION|(?:^|_)(?:KEY|PASS|PAT|AUTH|SALT|DSN)|_PWD)(?:_|\d*$)/i;

const ORDINARY_NAME =
  /(?:^|_)(?:HOST|HOSTNAME|PORT|URL|URI|DOMAIN|REGION|ZONE|MODEL|ENV|ENVIRONMENT|VERSION|PATH|FILE|DIR|SOCK|NAME|USER|USERNAME|EMAIL|LEVEL|MODE|TYPE|IMAGE|TAG|BUCKET|DB|DATABASE|LANG|LOCALE|TZ|ENCODING|ALGORITHM|TTL|TIMEOUT|EXPIRY|LIMIT|LENGTH|HEADER|PREFIX|PROVIDER)$|^GIT_CONFIG_KEY_/i;

/** Masking these would hide ordinary words all over the code, and protect nothing. */
const STAND_IN =
  /^(?:true|false|enabled|disabled|default|required|optional|undefined|password|passwd|secret|example|changeme|postgres|mysql|ollama|localhost|development|production|testing|placeholder|your[-_ ].*|x+|\*+|\$\{.*|\$[A-Z_]+|\$\(.*|\{.*\}|<.*>|%s|\[masked:.*)$/i;

const MIN_LENGTH = 6;

export const isMaskable = (value: string): boolean => value.length >= MIN_LENGTH && !STAND_IN.test(value);

const looksGenerated = (value: string): boolean =>
  (/^(?=.*\d)(?=.*[a-z])[^\s/~.]\S{7,}$/is.test(value) && !value.includes('://')) ||
  /^(?![a-z]{0,14}$)[\w+=!#%&*-]{12,}$/.test(value);

const NUMBER_OR_PATH = /^(?:\d{1,7}|[.~]?(?:\/[\w.-]{1,20})+)$/;

/** In an env file, a value that looks generated counts whatever its name. In the environment, only the name tells. */
export function isSecretVariable(name: string, value: string, inEnvFile: boolean): boolean {
  if (value.includes('://') && /WEBHOOK/i.test(name)) return true;
  const suspect = SECRET_NAME.test(name) || (inEnvFile && looksGenerated(value));
  return suspect && isMaskable(value) && !ORDINARY_NAME.test(name) && !NUMBER_OR_PATH.test(value);
}
