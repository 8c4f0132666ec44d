import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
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
  expect(masker.mask('some-long-phrase')).toBe('[masked:OTHER]');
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
    'ghp',
    'plain',
    '語',
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(pieces, fc.constantFrom(' ', '\n', '="')), { maxLength: 8 }),
      fc.integer({ min: 1, max: 40 }),
      (parts, size) => {
        const masker = new SecretMasker();
        masker.remember('K', 'canary41');
        masker.remember('PHRASE', 'two words');
        const text = parts.flat().join('');
        const stream = masker.stream();
        let shown = '';
        for (let start = 0; start < text.length; start += size) shown += stream.push(text.slice(start, start + size));
        shown += stream.flush();
        expect(shown).toBe(masker.mask(text));
        expect(masker.mask(shown)).toBe(shown);
        expect(shown).not.toMatch(/canary41|two words|a1B2|hunter22|MIIE/);
        expect(masker.unmask(shown, text)).toBe(text);
      },
    ),
    { seed: 41, numRuns: 500 },
  );
});

test('a prompt without a line end is shown at once', () => {
  expect(new SecretMasker().stream().push('Continue? yes')).toBe('Continue? yes');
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
