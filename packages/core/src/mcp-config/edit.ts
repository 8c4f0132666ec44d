import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError, UserError } from '@tongs/foundation';
import { isRecord, readJsonFileToChange, writeAtomically } from '@tongs/foundation/files';
import { saveUserSettings, type Workspace } from '@tongs/foundation/settings';
import { parseServer, unwrap } from './servers.ts';

export type ServerScope = 'user' | 'project';
type Servers = Record<string, unknown>;

/** A server's entry, from the words and flags of `tongs mcp add`. */
export function serverFromWords(
  [first = '', ...args]: string[],
  { transport, env, header }: { transport?: string; env?: string[]; header?: string[] },
): object {
  const type = transport ?? (/^https?:\/\//i.test(first) ? (/\/sse\/?$/.test(first) ? 'sse' : 'http') : 'stdio');
  if (type === 'stdio') {
    if (header) throw new UsageError('--header is for a server with an address. A command takes --env.');
    return { command: first, args, env: pairs(env, /^(\w+)=(.*)$/s, '--env takes NAME=value.') };
  }
  if (env || args.length) throw new UsageError('A server with an address takes --header, and no arguments or --env.');
  const server = { type, url: first, headers: pairs(header, /^([\w-]+):\s*(.*)$/, '--header takes "Name: value".') };
  if (!first.includes('${')) parseServer(server);
  return server;
}

function pairs(items: string[] | undefined, form: RegExp, usage: string): Record<string, string> | undefined {
  const entries = items?.map((item) => {
    const match = item.match(form);
    if (!match) throw new UsageError(usage);
    return match.slice(1);
  });
  return entries && Object.fromEntries(entries);
}

/** Replaces the servers of one file and keeps what else it holds. Returns the file's path. */
export async function changeServers(
  workspace: Pick<Workspace, 'home' | 'configFolders' | 'database'>,
  scope: ServerScope,
  change: (servers: Servers) => Servers,
): Promise<string> {
  if (scope === 'user') {
    await saveUserSettings(workspace, (settings) => {
      settings.mcpServers = change(settings.mcpServers ?? {});
    });
    return join(workspace.home, 'settings.json');
  }
  const files = workspace.configFolders.map((folder) => join(folder, '.mcp.json'));
  const path = files.findLast(existsSync) ?? (files[0] as string);
  const isNew = !existsSync(path);
  const file = readJsonFileToChange(path) ?? { mcpServers: {} };
  const servers = unwrap(file);
  if (!isRecord(servers)) throw new UserError(`${path} must hold {"mcpServers": {...}}. Nothing was changed.`);
  const changed = servers === file ? change(servers) : { ...file, mcpServers: change(servers) };
  writeAtomically(path, `${JSON.stringify(changed, null, 2)}\n`);
  if (isNew) chmodSync(path, 0o644);
  return path;
}
