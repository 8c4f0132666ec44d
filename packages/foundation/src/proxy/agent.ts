import type { Agent, AgentOptions } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** A request cannot be aborted while its proxy stays silent, except by a `signal` here. */
export const agentThrough = (proxy: URL, url: URL, options?: AgentOptions & { signal?: AbortSignal }): Agent =>
  url.protocol === 'https:' ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy);
