// Servers on loopback that stand for registries and other sites.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { bash } from '../support/play.mjs';
import { TONGS } from '../support/scratch.mjs';

export const TOKEN = 'q7Zk9canary2mPx55W';
export const AUTO = ['--permission-mode', 'auto'];

/** It is not `localhost`, so programs take it for another machine. */
export const ADDRESS = '127.0.0.2';
const NAMES = ['mirror.test', 'files.mirror.test', 'site.test', 'www.site.test'];

/** An authority, and a certificate of it for all the names. Returns the authority's file. */
function certify(project) {
  const openssl = (line) => execFileSync('openssl', line.split(' '), { cwd: project.base, stdio: 'pipe' });
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  const names = [...NAMES, 'localhost'].map((name) => `DNS:${name}`).join();
  openssl(`${request} -keyout ca.key -out ca.pem -subj /CN=world -addext keyUsage=keyCertSign`);
  openssl(
    `${request} -keyout server.key -out server.pem -subj /CN=server -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=${names},IP:${ADDRESS}`,
  );
  return join(project.base, 'ca.pem');
}

/**
 * Serves `files`, a map from path to body or to a handler, and lists what it `received`.
 * With `login`, it demands that header.
 */
export async function startSite(project, { name = ADDRESS, at = ADDRESS, login } = {}) {
  project.ca ??= certify(project);
  const [key, cert] = ['key', 'pem'].map((ending) => readFileSync(join(project.base, `server.${ending}`)));
  const site = { files: new Map([['/', 'the page']]), received: [] };
  const server = createServer({ key, cert }, async (request, response) => {
    const { method, url, headers } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    site.received.push({ method, url, headers, body });
    const file = site.files.get(url.replace(/\?.*/, ''));
    if (login && headers.authorization !== login) return response.writeHead(401).end();
    if (typeof file === 'function') return file(response, request, body);
    if (!['GET', 'HEAD'].includes(method)) return response.end('taken');
    response
      .writeHead(file === undefined ? 404 : 200, url.endsWith('/') ? { 'content-type': 'text/html' } : {})
      .end(file);
  });
  await once(server.listen(0, at), 'listening');
  site.stop = () => server.close().closeAllConnections();
  project.onCleanUp(site.stop);
  const { port } = server.address();
  return Object.assign(site, { port, host: `${name}:${port}`, url: `https://${name}:${port}` });
}

/** Runs `tongs -p` in `auto`, on a machine whose hosts file knows the names. Each step is a call or a command. */
export async function leaveAlone(project, steps, flags = []) {
  const model = await project.serve([...steps.map((step) => (typeof step === 'string' ? bash(step) : step)), 'Done.']);
  const hosts = join(project.base, 'hosts');
  project.write(hosts, `127.0.0.1 localhost\n${ADDRESS} ${NAMES.join(' ')}\n`);
  const mount = [
    '-m',
    ...(process.getuid() ? ['-r'] : []),
    'sh',
    '-c',
    'mount --bind "$0" /etc/hosts && exec "$@"',
    hosts,
  ];
  const run = await project.spawn('unshare', [...mount, process.execPath, TONGS, '-p', 'Go.', ...AUTO, ...flags])
    .finished;
  if (run.code !== 0) throw new Error(run.stderr);
  const { results, text } = model.requests.at(-1);
  return { ...run, texts: results.map((result) => result.text), sent: text };
}

export async function connectionsIn(project) {
  const { stdout } = await project.run(['audit', '--json']);
  const records = stdout.startsWith('[') ? JSON.parse(stdout) : stdout.trim().split('\n').map(JSON.parse);
  return records
    .filter(({ tool }) => tool === 'network')
    .map(({ decision, title, by }) => `${decision} ${title}: ${by}`);
}
