import type { Agent, AgentOptions } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/**
 * Node 24 hangs up on a socket that has unread bytes when a request takes it, to guard against stale answers on idle
 * ones. In a new tunnel those bytes are a quick server's TLS greeting, so the check is off until the request has it.
 */
class TunnelAgent extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: Parameters<HttpsProxyAgent<string>['connect']>) {
    const socket = await super.connect(request, options);
    const handle: object | undefined = Reflect.get(socket, '_handle');
    if (handle) {
      Object.defineProperty(handle, 'hasPendingRead', { value: undefined, configurable: true });
      request.once('socket', () => Reflect.deleteProperty(handle, 'hasPendingRead'));
    }
    return socket;
  }
}

/** A request cannot be aborted while its proxy stays silent, except by a `signal` here. */
export const agentThrough = (proxy: URL, url: URL, options?: AgentOptions & { signal?: AbortSignal }): Agent =>
  url.protocol === 'https:' ? new TunnelAgent(proxy, options) : new HttpProxyAgent(proxy);
