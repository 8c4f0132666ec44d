import { BlockList, isIP } from 'node:net';
import { isLoopback } from '../http/proxy.ts';

const NOT_PUBLIC_V4 = [
  ['0.0.0.0', 8],
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['127.0.0.0', 8],
  ['169.254.0.0', 16],
  ['172.16.0.0', 12],
  ['192.0.0.0', 24],
  ['192.168.0.0', 16],
  ['198.18.0.0', 15],
  ['224.0.0.0', 3],
] as const;

const publicV6 = new BlockList();
publicV6.addSubnet('2000::', 3, 'ipv6');
publicV6.addSubnet('64:ff9b::', 96, 'ipv6');

const notPublic = new BlockList();
// Teredo and 6to4 tunnel to any IPv4 address, and NAT64 translates to one.
notPublic.addSubnet('2001::', 32, 'ipv6');
notPublic.addSubnet('2002::', 16, 'ipv6');
for (const [network, bits] of NOT_PUBLIC_V4) {
  notPublic.addSubnet(network, bits);
  notPublic.addSubnet(`64:ff9b::${network}`, 96 + bits, 'ipv6');
}

/** Whether an IP address lies anywhere but on the public internet. */
export function isPrivateAddress(address: string): boolean {
  if (isIP(address) === 4) return notPublic.check(address);
  return !publicV6.check(address, 'ipv6') || notPublic.check(address, 'ipv6');
}

/** What can be told without asking a name server, which would already tell it the name. */
export function isPlainlyPrivate(domain: string): boolean {
  return isIP(domain) ? isPrivateAddress(domain) : isLoopback(domain);
}
