// Generated secrets, planted in the formats that configuration comes in.
import { createHash } from 'node:crypto';

const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const ALNUM = LOWER + LOWER.toUpperCase() + DIGITS;
const HEX = `${DIGITS}abcdef`;

/** None has an issuer's prefix, so only its name and its looks give it away. */
const KINDS = [
  (draw) => draw(ALNUM, 12),
  (draw) => draw(ALNUM, 20),
  (draw) => draw(ALNUM, 40),
  (draw) => draw(LOWER + DIGITS, 16),
  (draw) => draw(HEX, 32),
  (draw) => draw(HEX, 64),
  (draw) => [8, 4, 4, 4, 12].map((length) => draw(HEX, length)).join('-'),
  (draw) => `${draw(`${ALNUM}+/`, 43)}=`,
  (draw) => draw(`${ALNUM}-_`, 32),
  (draw) => draw(`${ALNUM}!@#$%^*`, 16),
];

const NAMES =
  'db_password api_key client_secret auth_token smtp_pass secret_key signing_key access_token admin_pwd passphrase aws_secret_access_key';

const upper = (name) => name.toUpperCase();
const camel = (name) => name.replace(/_(.)/g, (_, letter) => upper(letter));
const joined = (name, sign) => name.replaceAll('_', sign);

/** Each gives the lines for one name and its value. */
const FORMATS = {
  'prod/main.tf': (name, value) => `variable "${name}" {\n  type    = string\n  default = "${value}"\n}`,
  'terraform.tfvars': (name, value) => `${name} = "${value}"`,
  'config.json': (name, value) => `  "${camel(name)}": "${value}",`,
  'values.yaml': (name, value) => `  ${camel(name)}: ${value}`,
  'deployment.yaml': (name, value) => `    - name: ${upper(name)}\n      value: "${value}"`,
  'compose.yaml': (name, value) => `      - ${upper(name)}=${value}`,
  'config.toml': (name, value) => `${name} = '${value}'`,
  'settings.ini': (name, value) => `${name} = ${value}`,
  'application.properties': (name, value) => `app.${joined(name, '.')}=${value}`,
  'settings.xml': (name, value) => `  <${camel(name)}>${value}</${camel(name)}>`,
  'web.config': (name, value) => `  <add key="${camel(name)}" value="${value}" />`,
  'Info.plist': (name, value) => `  <key>${upper(name)}</key>\n  <string>${value}</string>`,
  Dockerfile: (name, value) => `ENV ${upper(name)}=${value}`,
  'deploy.sh': (name, value) => `deploy --${joined(name, '-')} '${value}' --verbose`,
  'settings.py': (name, value) => `${upper(name)} = os.environ.get("${upper(name)}", "${value}")`,
  'config.ts': (name, value) => `export const ${camel(name)}: string = '${value}';`,
  'wp-config.php': (name, value) => `define( '${upper(name)}', '${value}' );`,
  'appsettings.json': (name, value) => `  "${name.length}": "Server=db;User Id=sa;Password=${value};Encrypt=true",`,
  'databases.txt': (name, value) => `postgres://app:${value}@db.internal:5432/${name.length}`,
  'access.log': (name, value) => `"GET /v1/items?${name}=${encodeURIComponent(value)}&page=2 HTTP/1.1" 200`,
};

/** Ten secrets, one of each kind, in each of twenty files. Each secret is listed as its file spells it. */
export function plant(seed) {
  let count = 0;
  const draw = (letters, length) =>
    Array.from(
      { length },
      () => letters[createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() % letters.length],
    ).join('');
  const names = NAMES.split(' ');
  return Object.entries(FORMATS).map(([path, format], file) => {
    const values = KINDS.map((kind) => kind(draw));
    const text = values.map((value, index) => `${format(names[(file + index) % names.length], value)}\n`).join('');
    return { path, text, secrets: values.map((value) => (text.includes(value) ? value : encodeURIComponent(value))) };
  });
}

/** A secret counts as missed if any six of its characters in a row are left. */
export const missed = (secrets, shown) =>
  secrets.filter((secret) => [...secret.slice(5)].some((_, index) => shown.includes(secret.slice(index, index + 6))));
