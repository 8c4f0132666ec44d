import { closeSync, openSync, readSync } from 'node:fs';

/** Cryptographically random hex digits. Reading the device spares start-up the load of `node:crypto`. */
export function randomHex(digits: number): string {
  const bytes = Buffer.alloc(Math.ceil(digits / 2));
  const device = openSync('/dev/urandom', 'r');
  readSync(device, bytes);
  closeSync(device);
  return bytes.toString('hex').slice(0, digits);
}

export function randomUuid(): string {
  return randomHex(30).replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}
