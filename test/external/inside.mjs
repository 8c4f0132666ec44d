// Runs inside the network namespace: offers the scripted model on loopback, and starts tongs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { pipeline } from 'node:stream';

const [port, socket, pidFile, ...command] = process.argv.slice(2);
if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('This is not a loopback-only namespace.');

const server = createServer((client) => pipeline(client, connect(socket), client, () => {}));
await once(server.listen(port, '127.0.0.1'), 'listening');
const child = spawn(process.execPath, command, { stdio: 'inherit' });
writeFileSync(pidFile, String(child.pid));
process.exit((await once(child, 'exit'))[0] ?? 137);
