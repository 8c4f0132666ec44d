export { decompressed, HttpClient, ProxyRefused } from './client.ts';
export { domainOf, proxyTo } from './proxy.ts';
export { standardFetch } from './standard-fetch.ts';
