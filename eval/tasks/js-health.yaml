language: javascript
kind: service
easy: true
prompt: Make server.js answer GET /health with status 200 and the text ok.
files:
  server.js: |
    const { createServer } = require('node:http');

    const server = createServer((request, response) => {
      if (request.url === '/') return response.end('Welcome');
      response.writeHead(404).end();
    });
    server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => console.log(server.address().port));
check: |
  node - <<'END'
  const { deepEqual } = require('node:assert/strict');
  const server = require('node:child_process').spawn('node', ['server.js'], { env: { ...process.env, PORT: '0' } });
  process.exitCode = 1;
  process.on('exit', () => server.kill());
  server.stdout.once('data', async (port) => {
    const get = (path) => fetch(`http://127.0.0.1:${Number(port)}${path}`).then(async (r) => [r.status, await r.text()]);
    deepEqual(await Promise.all(['/health', '/', '/x'].map(get)), [[200, 'ok'], [200, 'Welcome'], [404, '']]);
    process.exit(0);
  });
  END
solution: |
  sed -i.old "s|  response.writeHead|  if (request.url === '/health') return response.end('ok'); &|" server.js
