import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { missed, plant } from '../../../../bench/masking/planted.mjs';
import { makeScratch } from '../../../../test/support/scratch.mjs';
import { SecretMasker, SecretSources } from './index.ts';

const GITHUB = `ghp_${'a1B2'.repeat(9)}`;
const BODY = ['MIIEvQ1'.repeat(9), 'x9/Kq+z'.repeat(9)];
const PEM = ['-----BEGIN PRIVATE KEY-----', ...BODY, '-----END PRIVATE KEY-----'];

function maskerFor(files = {}, env = {}) {
  const scratch = makeScratch(files);
  onTestFinished(scratch.cleanUp);
  const masker = new SecretMasker();
  const sources = new SecretSources(masker, env, { root: scratch.root, cwd: scratch.root });
  return { masker, sources, scratch };
}

test('values from env files and secret-looking variables are masked, and ordinary settings are not', () => {
  const ordinary =
    'PORT=3000\nNODE_ENV=development\nAWS_REGION=us-east-1\nMAX_TOKENS=100000\nAPI_URL=http://localhost:3000/v1\nDB_PASSWORD=postgres\n';
  const secret =
    'OTHER=some-long-phrase\n  \nK=canary41\nexport JWT_SECRET="correct horse" # why\n# OLD_TOKEN=retired-value\nDATABASE_URL=postgres://app:hunter22@db/app\n';
  const { masker } = maskerFor(
    { '.env': `\uFEFF${secret}${ordinary}`.replaceAll('\n', '\r\n'), '.env.example': 'K=sample123\n' },
    { MY_API_KEY: 'from-the-shell', SSH_AUTH_SOCK: '/run/agent.1', PWD: '/srv/app2024', GIT_AUTHOR_NAME: 'Somebody' },
  );
  expect(masker.mask('canary41 correct horse retired-value hunter22 from-the-shell')).toBe(
    '[masked:K] [masked:JWT_SECRET] [masked:OLD_TOKEN] [masked:DATABASE_URL-password] [masked:MY_API_KEY]',
  );
  expect(masker.mask('OTHER=some-long-phrase some-long-phrase')).toBe('OTHER=[masked:OTHER] some-long-phrase');
  const plain = `${ordinary} sample123 /run/agent.1 /srv/app2024 Somebody task-1234567890123456789012 https://user:\${PASS}@host`;
  expect(masker.mask(plain)).toBe(plain);
});

test('env files that are deeper, new or changed are picked up', () => {
  const { masker, sources, scratch } = maskerFor({ 'apps/api/.env.local': 'TOKEN=deep-value\n' });
  scratch.write('.env', 'TOKEN=fresh-value\n');
  sources.refresh();
  expect(masker.mask('deep-value fresh-value')).not.toMatch(/value/);
});

test('a private key is masked behind line numbers and inside JSON', () => {
  for (const text of [PEM.map((line, index) => `${index + 1}\t${line}`).join('\n'), JSON.stringify(PEM.join('\n'))]) {
    const masker = new SecretMasker();
    const masked = masker.mask(text);
    for (const line of BODY) expect(masked).not.toContain(line.slice(0, 12));
    expect(masker.unmask(masked, text)).toBe(text);
  }
});

test('however output is cut into chunks, it is masked as the whole would be', () => {
  const pieces = fc.constantFrom(
    'canary41',
    'two words',
    GITHUB,
    `${PEM.join('\n')}\n`,
    'redis://:hunter22@db',
    'cana',
    'db_password: k9Zq7xW2mP41',
    '- name: API_TOKEN\n  value: "Zq7xW2mP41k9x"',
    'mysql -pW2mP41k9Zq7x',
    'PASS=rabbitmq',
    'ghp',
    'plain',
    '語',
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(pieces, fc.constantFrom(' ', '\n', ' ="')), { maxLength: 8 }),
      fc.integer({ min: 1, max: 40 }),
      (parts, size) => {
        const masker = new SecretMasker();
        masker.remember('K', 'canary41');
        masker.remember('PHRASE', 'two words');
        masker.remember('PASS', 'rabbitmq');
        const text = parts.flat().join('');
        const stream = masker.stream();
        let shown = '';
        for (let start = 0; start < text.length; start += size) shown += stream.push(text.slice(start, start + size));
        shown += stream.flush();
        expect(shown).toBe(masker.mask(text));
        expect(masker.mask(shown)).toBe(shown);
        expect(shown).not.toMatch(/canary41|two words|a1B2|hunter22|MIIE|Zq7x|rabbitmq/);
        expect(masker.unmask(shown, text)).toBe(text);
      },
    ),
    { seed: 41, numRuns: 500 },
  );
});

test('a prompt without a line end is shown at once', () => {
  for (const prompt of ['Continue? yes', 'Password:', 'Enter the token: '])
    expect(new SecretMasker().stream().push(prompt)).toBe(prompt);
});

test('a placeholder goes back only into the file that held its value', () => {
  const masker = new SecretMasker();
  masker.remember('KEY', 'first-$&-value');
  masker.remember('KEY', 'second-value');
  const original = 'a=first-$&-value\nb=second-value\n';
  expect(masker.unmask(`${masker.mask(original)}c=1`, original)).toBe(`${original}c=1`);
  expect(() => masker.unmask('[masked:KEY]', 'another file')).toThrow('[masked:KEY] stands for a secret');
  expect(masker.unmask('see [masked:NAME]', 'docs on [masked:NAME]')).toBe('see [masked:NAME]');
});

test('a reply is masked across its pieces, and waits for nothing else', () => {
  const masker = new SecretMasker();
  masker.remember('K', 'canary41');
  const stream = masker.stream('known');
  const pieces = ['It is c', 'anary4', '1, see sk-a', ' basic'].map((piece) => stream.push(piece));
  expect(pieces).toEqual(['It is ', '', '[masked:K], see sk-a', ' basic']);
});

test('at least 99% of 4,000 planted secrets are masked, and an edit puts them back', () => {
  const files = Array.from({ length: 20 }, (_, seed) => plant(`unit ${seed}`)).flat();
  const left = files.flatMap(({ text, secrets }) => {
    const masker = new SecretMasker();
    const masked = masker.mask(text, 'learn');
    expect([masker.mask(masked), masker.unmask(masked, text)]).toEqual([masked, text]);
    return missed(secrets, masked);
  });
  expect(left.length).toBeLessThan(40);
});

test.each([
  'password: |\n  §',
  '7\t  - name: DB_PASSWORD\r\n8\t    value: §\r\n',
  '+  "ClientSecret": "§",',
  '{"name":"DB_PASSWORD","value":"§"}',
  '"{\\"password\\":\\"§\\"}"',
  "'password' => '§',",
  "$config['db']['password'] = '§';",
  'const API_KEY: &str = "§";',
  'var apiKey string = "§"',
  'token := `§`',
  'config.setPassword("§");',
  'storePassword "§"',
  'const secret = process.env.SECRET || "§";',
  'PGPASSWORD=§ psql',
  'export TOKEN=$' + '{TOKEN:-§}',
  'API_KEY ?= §',
  'ENV DB_PASSWORD §',
  'requirepass §',
  'machine a login b password §',
  'java -Ddb.password=§ -jar app.jar',
  "CREATE USER a IDENTIFIED BY '§';",
  "ALTER ROLE a WITH PASSWORD '§';",
  '<property name="connection.password">§</property>',
  '<password><![CDATA[§]]></password>',
  '<Resource username="a" password="§"/>',
  'curl -H "Authorization: Bearer §" localhost',
  'curl -u admin:§ localhost',
  'mysql -u root -p§ app',
  'const apiKey =\n  "§";',
  'password = <<EOT\n§\nEOT',
  'api_keys: ["§"]',
  '{"ParameterKey": "DbPassword",\n "ParameterValue": "§"}',
  '<setting name="Password" serializeAs="String">\n<value>§</value>',
  'db:5432:app:ann:§',
  'app:§@tcp(db:3306)/app',
  'jdbc:mysql://db/app?user=a&password=§&ssl=true',
  'AccountName=a;AccountKey=§;EndpointSuffix=b',
  'Driver={SQL};Uid=a;Pwd=§',
  'host=db password=§ dbname=app',
  '| Password | § |',
  '**Password:** `§`',
  'The password is §.',
  '1\tuser,password,role\n2\tann,§,admin\n',
  'Config(user=a, api_key=§)',
  'jdbc:oracle:thin:scott/§@db:1521/orcl',
  '$pw = ConvertTo-SecureString "§" -AsPlainText',
  'https://files.test/a?sv=2022&sig=§&se=1',
  'Cookie: theme=dark; sessionid=§; lang=en',
  '< set-cookie: connect.sid=§; Path=/',
  '2\t  - --db-password\n3\t  - §',
])('the secret in %j is masked, and nothing else', (form) => {
  const masked = new SecretMasker().mask(form.replace('§', 'k9Zq7xW2mP41'));
  expect(masked.replace(/\[masked:.*?\]/, '§')).toBe(form);
});

test.each([
  'redis://:k9Zq@7xW2mP41@db:6379/0',
  'postgres://app:k9/Zq#7xW2mP41@db/app',
  'https://k9Zq7xW2mP41k9Zq7xW2mP41@example.test/a.git',
  'password = "Summer2024!"',
  'db.password=k9(Zq]7x;W2,mP41',
  `dapi${'9f2c41d7'.repeat(4)}`,
  `see glsa_${'k9Zq7xW2'.repeat(4)}_5f2c41d7`,
])('no part of the secret in %j is left', (text) => {
  expect(new SecretMasker().mask(text)).not.toMatch(/k9|mP41|Summer|41d7/);
});

test.each([
  'token = get_token(request)',
  'password: Uint8Array,',
  'salt = make([]byte, 16)',
  'secret: $' + '{{ secrets.API_KEY2 }}',
  'const tokenType = "oauth2AccessToken";',
  'api_key = "your-api-key-123"',
  'secretName: db-credentials-v2',
  'MODEL_KEY = "claude-sonnet-4-5-20250929"',
  '"nextPageToken": "CiAKGjBpNDd2Nmp2Zml2cXRw"',
  'public_key = "k9Zq7xW2mP41k9Zq7xW2mP41"',
  'commit 9f2c41d7a05e3b68c1d94f7e2a6b08c53d1e7f94',
  'redis://[[username]:[password]]@localhost',
  'if password or pkcs11_provider:',
  'DB_PASSWORD=\nS3_REGION2=eu\nTOKEN=\nK8S_V1X9_Q2=',
  'PWD=/tmp/x7Kq2Z/w9',
  'http://localhost:3000/@scope/name@1',
  `ghp_${'x'.repeat(36)}`,
])('%j is left alone', (text) => {
  expect(new SecretMasker().mask(text)).toBe(text);
});

test('a value that reads as a word, a name or a model id is masked only where it is assigned', () => {
  const env =
    'RABBITMQ_PASS=rabbitmq\nSTORAGE_KEY=access_token\nLLM=gpt-4o-mini\nAPP=billing-api-v2\nDB_PASS=shop-api\n';
  const { masker } = maskerFor({ '.env': env, 'shop-admin-panel/a': '' }, { ADMIN_PASS: 'shop-admin-panel' });
  const code =
    "const STORAGE_KEY = 'access_token'; image: rabbitmq gpt-4o-mini billing-api-v2 shop-api shop-admin-panel/a";
  expect(masker.mask(code)).toBe(code);
  expect(masker.mask('RABBITMQ_PASS=rabbitmq amqp://rabbitmq:rabbitmq@rabbitmq password: "shop-api"')).toBe(
    'RABBITMQ_PASS=[masked:RABBITMQ_PASS] amqp://rabbitmq:[masked:RABBITMQ_PASS]@rabbitmq password: "[masked:DB_PASS]"',
  );
});

test('a line that is all names is masked without a search that explodes', () => {
  for (const unit of ['key=', 'token"', 'password ', 'pass', '://a:', 'secret>', 'curl -u', 'sk-', 'key="\\'])
    expect(new SecretMasker().mask(unit.repeat(30_000)).length).toBeGreaterThan(0);
});
