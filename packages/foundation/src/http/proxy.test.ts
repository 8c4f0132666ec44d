import { expect, test } from 'vitest';
import { proxyTo } from './proxy.ts';

test.each([
  ['10.1.2.3', false],
  ['[fd00::1]', false],
  ['11.0.0.1', true],
  ['10.example.com', true],
])('with ranges in NO_PROXY, %s takes the proxy: %s', (host, proxied) => {
  const env = { HTTP_PROXY: 'proxy.test', NO_PROXY: '10.0.0.0/8, fd00::/8, 11.0.0.0/99, a/b' };
  expect(Boolean(proxyTo(new URL(`http://${host}`), env))).toBe(proxied);
});
