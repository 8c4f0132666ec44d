import { matchesWildcard } from '@tongs/foundation/permissions';
import type { Settings } from '@tongs/foundation/settings';

type Target = { command: string; args: string[] } | { url: string };
type Lists = Pick<Settings, 'allowedMcpServers' | 'deniedMcpServers'>;

/** Whether the administrator's lists keep a server from starting. */
export function isBarred(name: string, target: Target, { allowedMcpServers, deniedMcpServers = [] }: Lists): boolean {
  const byTarget = ({ serverCommand, serverUrl }: (typeof deniedMcpServers)[number]): boolean | undefined =>
    'url' in target
      ? serverUrl === undefined
        ? undefined
        : matchesWildcard(serverUrl, target.url)
      : serverCommand && JSON.stringify(serverCommand) === JSON.stringify([target.command, ...target.args]);
  if (deniedMcpServers.some((entry) => entry.serverName === name || byTarget(entry))) return true;
  if (!allowedMcpServers) return false;
  // Anybody can choose a server's name, so it counts only where no entry says what may run.
  const verdicts = allowedMcpServers.flatMap((entry) => byTarget(entry) ?? []);
  return !(verdicts.length ? verdicts.includes(true) : allowedMcpServers.some(({ serverName }) => serverName === name));
}
