import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DiskCache } from '@tongs/foundation/cache';
import { writeAtomically } from '@tongs/foundation/files';
import type { KeyAndCertificate } from './certificates.ts';

const MAX_KEPT_BYTES = 128 * 1024;
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** Each names a file of certificates to some family of programs. */
export const BUNDLE_VARIABLES = [
  'SSL_CERT_FILE',
  'CURL_CA_BUNDLE',
  'REQUESTS_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'PIP_CERT',
  'CARGO_HTTP_CAINFO',
  'DENO_CERT',
  'AWS_CA_BUNDLE',
  'CONDA_SSL_VERIFY',
  'NIX_SSL_CERT_FILE',
];

export const certificatesIn = (text: string): string[] =>
  text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];

/** A file that cannot be read adds no trust. Keys beside the certificates stay behind. */
export function readCertificates(paths: (string | undefined)[]): string[] {
  const found = [...new Set(paths)].flatMap((path) => {
    try {
      return path ? certificatesIn(readFileSync(path, 'latin1')) : [];
    } catch {
      return [];
    }
  });
  return [...new Set(found)];
}

export const systemBundle = (): string | undefined => SYSTEM_BUNDLES.find((path) => existsSync(path));

/** What the system and the user's variables trust. */
export function usersCertificates(env: NodeJS.ProcessEnv): string[] {
  const system = systemBundle();
  return [
    ...readCertificates([system, env.NODE_EXTRA_CA_CERTS, ...BUNDLE_VARIABLES.map((name) => env[name])]),
    ...(system ? [] : process.getBuiltinModule('node:tls').rootCertificates),
  ];
}

/**
 * The authority with which the proxy ends TLS. Only sandboxed commands trust it. It is kept, because a program reads
 * its certificates before it connects, and making one for each conversation would delay the first command.
 */
export async function loadAuthority(home: string): Promise<KeyAndCertificate> {
  const path = join(home, 'sandbox-authority.pem');
  const stored = existsSync(path) ? readFileSync(path, 'latin1') : '';
  const [key] = /-----BEGIN PRIVATE KEY-----[^-]+-----END PRIVATE KEY-----/.exec(stored) ?? [];
  const [cert] = certificatesIn(stored);
  if (key && cert) return { key, cert };
  const made = await (await import('./certificates.ts')).newAuthority();
  writeAtomically(path, made.key + made.cert);
  return made;
}

/** Making one takes 35 ms, most of it to load the library, so it is kept for the month. */
export async function certificateFor(
  hosts: string[],
  authority: KeyAndCertificate,
  home: string,
): Promise<KeyAndCertificate> {
  const cache = new DiskCache<KeyAndCertificate>(home, 'certificates', MAX_KEPT_BYTES);
  const key = JSON.stringify([hosts, authority.cert, new Date().toISOString().slice(0, 7)]);
  const known = cache.get(key);
  if (known) return known;
  const made = await (await import('./certificates.ts')).certify(hosts, authority);
  cache.set(key, made);
  return made;
}

/** The JKS format, which every Java reads: a header, one entry for each certificate, and a salted checksum. */
export function javaTrustStore(certificates: string[], password: string): Buffer {
  const number = (value: number, bytes: number): Buffer =>
    Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
  const text = (value: string): Buffer[] => [number(value.length, 2), Buffer.from(value)];
  const entries = certificates.flatMap((pem, index) => {
    const der = Buffer.from(pem.replace(/-----[A-Z ]+-----/g, ''), 'base64');
    return [number(2, 4), ...text(`c${index}`), number(0, 8), ...text('X.509'), number(der.length, 4), der];
  });
  const body = Buffer.concat([number(0xfeedfeed, 4), number(2, 4), number(certificates.length, 4), ...entries]);
  const checksum = process
    .getBuiltinModule('node:crypto')
    .createHash('sha1')
    .update(Buffer.from(password, 'utf16le').swap16())
    .update('Mighty Aphrodite')
    .update(body);
  return Buffer.concat([body, checksum.digest()]);
}
