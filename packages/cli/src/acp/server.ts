import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Readable, Writable } from 'node:stream';
import {
  type AgentContext,
  agent,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import type { AgentOptions } from '@tongs/agent';
import { messageOf, PERMISSION_MODES } from '@tongs/foundation';
import { serversOf } from './input.ts';
import { EditorSession } from './session.ts';

declare const TONGS_VERSION: string;

const invalid = (message: string): RequestError => new RequestError(-32602, message);

/** Serves an editor on standard input and output until it hangs up. Each session is an agent of its own. */
export async function serveAcp(options: AgentOptions): Promise<void> {
  const sessions = new Map<string, EditorSession>();

  function find(id: string): EditorSession {
    const session = sessions.get(id);
    if (!session) throw invalid(`There is no open session "${id}". Start one with session/new or session/load.`);
    return session;
  }

  async function close(id: string): Promise<void> {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.close();
  }

  async function open(request: NewSessionRequest, client: AgentContext, resume?: string): Promise<EditorSession> {
    const { cwd, mcpServers, additionalDirectories = [] } = request;
    if (!isAbsolute(cwd) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw invalid(`cwd must be the absolute path of a folder, and ${cwd} is not.`);
    }
    if (resume) await close(resume);
    const addDirs = [...(options.addDirs ?? []), ...additionalDirectories];
    const session = new EditorSession({ ...options, cwd, addDirs, resume, mcpServers: serversOf(mcpServers) }, client);
    await session.start().catch(async (error) => {
      await session.close();
      throw new RequestError(-32603, messageOf(error));
    });
    sessions.set(session.id, session);
    // The editor knows the session only once it has the response.
    setTimeout(() => session.greet());
    return session;
  }

  const connection = agent({ name: 'tongs' })
    .onRequest('initialize', () => ({
      protocolVersion: PROTOCOL_VERSION,
      agentInfo: { name: 'tongs', version: TONGS_VERSION },
      agentCapabilities: {
        loadSession: true,
        promptCapabilities: { image: true, embeddedContext: true },
        mcpCapabilities: { http: true, sse: true },
        sessionCapabilities: { close: {}, additionalDirectories: {} },
      },
      authMethods: [],
    }))
    .onRequest('session/new', async ({ params, client }) => {
      const { id, modes } = await open(params, client);
      return { sessionId: id, modes };
    })
    .onRequest('session/load', async ({ params, client }) => {
      const session = await open(params, client, params.sessionId);
      await session.replay();
      return { modes: session.modes };
    })
    .onRequest('session/prompt', ({ params, signal }) => find(params.sessionId).prompt(params.prompt, signal))
    .onRequest('session/set_mode', ({ params }) => {
      const mode = PERMISSION_MODES.find((known) => known === params.modeId);
      if (!mode) throw invalid(`The modes are ${PERMISSION_MODES.join(', ')}.`);
      find(params.sessionId).setMode(mode);
      return {};
    })
    .onRequest('session/close', async ({ params }) => {
      await close(find(params.sessionId).id);
      return {};
    })
    .onNotification('session/cancel', ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>));

  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.once(signal, () => connection.close());
  await connection.closed;
  await Promise.all([...sessions.keys()].map(close));
}
