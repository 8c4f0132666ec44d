// The other end of a job's socket, and the starting and ending of its process.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@tongs/foundation';
import { withoutOwners } from '@tongs/foundation/processes';
import { ownerLives } from '@tongs/foundation/storage';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { JobHome } from './home.ts';
import { atSocket, type FromJob, lineOf, onMessages, removeSocket, type ToJob, VERSION } from './wire.ts';

const PATIENCE_MS = 10_000;
const RETRY_MS = 20;

export interface Connection {
  send(message: ToJob): void;
  close(): void;
  /** Rejects with the cause when the other end closes it. */
  lost: Promise<never>;
}

/** Connects to a job, whose process is started if it has none. `typed` is the first message of a new job. */
export async function connectTo(
  home: JobHome,
  id: string,
  take: (message: FromJob) => void,
  typed = '',
): Promise<Connection> {
  for (let tries = 0; tries < PATIENCE_MS / RETRY_MS; tries++) {
    const job = home.jobs.get(id);
    if (!job) throw new UserError(`Job ${id} has been merged or dropped.`);
    const child = ownerLives(job.owner) ? undefined : await startProcess(home, id);
    const connection = await open(home, id, take).finally(() => child?.stdin?.end(typed));
    if (connection) {
      if (child?.stdin) await finished(child.stdin).catch(() => {});
      return connection;
    }
    await sleep(RETRY_MS);
  }
  throw unanswering(id);
}

const unanswering = (id: string): UserError =>
  new UserError(`Job ${id} does not answer. \`tongs jobs stop ${id}\` ends its process, and keeps its work.`);

/** Resolves once it listens, or has left the job to another process. */
async function startProcess({ home, env }: JobHome, id: string): Promise<ChildProcess | undefined> {
  const child = spawn(process.execPath, [process.argv[1] as string, 'jobs', 'serve', id], {
    cwd: '/',
    env: { ...withoutOwners(env), TONGS_HOME: home },
    detached: true,
    stdio: 'pipe',
  });
  let words = '';
  child.stdin.on('error', () => {});
  child.stderr.on('data', (chunk) => {
    words += chunk;
  });
  const [outcome] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  if (Buffer.isBuffer(outcome)) return child;
  if (outcome) throw new UserError(`Job ${id} could not start. ${words.trim().replace(/^tongs: /, '')}`);
  return undefined;
}

async function dial(home: JobHome, id: string): Promise<Socket | undefined> {
  const socket = atSocket(home, id, (path) => connect(path));
  return once(socket, 'connect').then(
    () => socket.on('error', () => {}),
    () => undefined,
  );
}

/** Resolves to nothing if nobody listens, or the process ends before its hello. */
async function open(home: JobHome, id: string, take: (message: FromJob) => void): Promise<Connection | undefined> {
  const socket = await dial(home, id);
  if (!socket) return undefined;
  let cause = `The connection to job ${id} broke off. \`tongs attach ${id}\` goes on with it.`;
  const lost = new Promise<never>((_, reject) => socket.on('close', () => reject(new UserError(cause))));
  const close = (): void => void socket.removeAllListeners('data').resume().end();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unanswering(id)), PATIENCE_MS);
    lost.catch(() => resolve(undefined)).finally(() => clearTimeout(timer));
    onMessages<FromJob>(socket, (message) => {
      if (message.type === 'hello' && message.version !== VERSION) {
        close();
        const cure = `Let it finish, or end its process with \`tongs jobs stop ${id}\`. It then goes on with this one.`;
        return reject(new UserError(`Job ${id} runs tongs ${message.version}, and this is ${VERSION}. ${cure}`));
      }
      if (message.type === 'hello') {
        clearTimeout(timer);
        resolve({ send: (command) => void socket.write(lineOf(command)), close, lost });
      }
      if (message.type === 'bye') cause = message.text;
      else take(message);
    });
  });
}

/** Ends the job's process, with all that it runs. */
export async function endProcess(home: JobHome, id: string): Promise<void> {
  const owner = home.jobs.get(id)?.owner ?? null;
  if (ownerLives(owner)) {
    const socket = await dial(home, id);
    socket?.resume().write(lineOf({ type: 'end' }));
    const gone = (async () => {
      while (ownerLives(owner)) await sleep(RETRY_MS);
    })();
    await waitAtMost(socket ? PATIENCE_MS : PATIENCE_MS / 5, gone);
    // Without its time of start, the number may be a stranger's by now.
    const [pid, startTime] = String(owner).split(' ');
    if (ownerLives(owner) && !startTime && !socket)
      throw new UserError(`Job ${id} does not answer. If process ${pid} is tongs, end it.`);
    if (ownerLives(owner)) process.kill(Number(pid), 'SIGKILL');
    await gone;
  }
  if (!home.jobs.claim(id)) return;
  removeSocket(home, id);
  home.jobs.release(id);
}
