export { decompressed, HttpClient, type HttpRequest, ProxyRefused, pinnedTo } from './client.ts';
export { domainOf, proxyTo } from './proxy.ts';
export { standardFetch } from './standard-fetch.ts';
