import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client';
import { UserError } from '@tongs/foundation';
import { type HttpClient, standardFetch } from '@tongs/foundation/http';
import type { RemoteConfig } from '../mcp-config/index.ts';
import type { Credentials } from './credentials.ts';
import { type Challenge, SignInNeeded } from './errors.ts';
import { listenForRedirect, openBrowser } from './redirect.ts';

const SIGN_IN_MS = 5 * 60_000;

/** A server at an address, with what is stored of its sign-in. */
export interface Remote {
  config: RemoteConfig;
  credentials: Credentials;
  http: HttpClient;
}

export interface SignIn {
  env: NodeJS.ProcessEnv;
  show(url: string): void;
  signal: AbortSignal;
}

/** The client's warnings would land in the middle of the screen. */
export const SILENT = { debug() {}, warn() {} };

function provider({ oauth }: RemoteConfig, credentials: Credentials, redirectUrl: string): OAuthClientProvider {
  let verifier = '';
  let discovery: OAuthDiscoveryState | undefined;
  return {
    redirectUrl,
    sdkLogger: SILENT,
    clientMetadataUrl: oauth.clientMetadataUrl,
    clientMetadata: {
      client_name: 'tongs',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () =>
      oauth.clientId ? { client_id: oauth.clientId, client_secret: oauth.clientSecret } : credentials.read().client,
    tokens: () => credentials.read().tokens,
    saveTokens: (tokens) => credentials.update({ tokens }),
    redirectToAuthorization() {},
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    discoveryState: () => discovery,
    saveDiscoveryState(value) {
      discovery = value;
    },
  };
}

/** Sends the stored token and refreshes it. It never registers anywhere and never opens a browser. */
export function storedTokens({ config, credentials, http }: Remote, signal: AbortSignal): AuthProvider {
  let refreshing: Promise<unknown> | undefined;
  return {
    token: async () => credentials.read().tokens?.access_token,
    async onUnauthorized({ response }) {
      const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
      if (credentials.read().tokens?.refresh_token) {
        const options = { serverUrl: config.url, resourceMetadataUrl, fetchFn: standardFetch(http, signal) };
        // A refresh token may be good for one use, so requests that fail together share a refresh.
        refreshing ??= auth(provider(config, credentials, 'http://localhost/callback'), options)
          .catch(() => undefined)
          .finally(() => {
            refreshing = undefined;
          });
        if ((await refreshing) === 'AUTHORIZED') return;
      }
      throw new SignInNeeded({ scope, resourceMetadataUrl });
    },
  };
}

/** The authorization code flow. What was stored stays until it succeeds. */
export async function signIn(
  { config, credentials, http }: Remote,
  challenge: Challenge,
  { env, show, signal: stop }: SignIn,
): Promise<void> {
  const timeout = AbortSignal.timeout(SIGN_IN_MS);
  const signal = AbortSignal.any([stop, timeout]);
  const redirect = await listenForRedirect(config.oauth.callbackPort);
  const base = provider(config, credentials, redirect.url);
  // The port differs each time, so a client that tongs registered itself is registered afresh.
  let client = config.oauth.clientId ? await base.clientInformation() : undefined;
  let address: URL | undefined;
  const flow: OAuthClientProvider = {
    ...base,
    state: () => redirect.state,
    clientInformation: () => client,
    saveClientInformation(value) {
      client = value;
    },
    saveTokens: (tokens) =>
      credentials.update({ tokens, client, scope: address?.searchParams.get('scope') ?? undefined }),
    redirectToAuthorization(url) {
      address = url;
    },
  };
  try {
    const options = {
      serverUrl: config.url,
      scope: config.oauth.scopes ?? computeScopeUnion(credentials.read().scope, challenge.scope),
      resourceMetadataUrl: challenge.resourceMetadataUrl,
      fetchFn: standardFetch(http, signal),
    };
    await auth(flow, { ...options, forceReauthorization: true });
    if (!address || !/^https?:$/.test(address.protocol)) throw new UserError('its sign-in page is not a web address');
    show(address.href);
    openBrowser(address, env);
    const query = await redirect.arrival(signal);
    const authorizationCode = query.get('code');
    if (!authorizationCode) throw new UserError(`it was refused (${query.get('error')})`);
    await auth(flow, { ...options, authorizationCode, iss: query.get('iss') ?? undefined });
  } catch (error) {
    throw timeout.aborted ? new UserError('it was not finished within 5 minutes') : error;
  } finally {
    redirect.close();
  }
}
