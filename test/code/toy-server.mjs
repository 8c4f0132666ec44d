// A language server for which each line with BAD is an error. Its argument is its manner:
// push, pull, terse (pushes only errors), late (pushes once the file `go` exists), mute (never answers), freeze (stops after starting) or die.
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createMessageConnection } from 'vscode-jsonrpc/node';

const manner = process.argv[2];
const rpc = createMessageConnection(process.stdin, process.stdout);
const texts = new Map();
let canWrite = true;
try {
  appendFileSync('started', `${process.pid}\n`);
} catch {
  canWrite = false;
}

const diagnosticsOf = (uri) =>
  texts
    .get(uri)
    .split('\n')
    .flatMap((text, line) => {
      const start = { line, character: 0 };
      const severity = text.includes('BAD') ? 1 : text.includes('ODD') ? 2 : 0;
      return severity
        ? { range: { start, end: start }, severity, message: `cannot accept ${text}${canWrite ? '' : ' (confined)'}` }
        : [];
    });

async function analysed() {
  while (manner === 'late' && !existsSync('go')) await sleep(20);
}

async function onText({ uri, version }, text) {
  texts.set(uri, text);
  if (manner === 'die') process.stderr.write('out of cheese\n', () => process.exit(3));
  if (manner === 'freeze') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  await analysed();
  if (manner === 'push' || manner === 'late' || (manner === 'terse' && text.includes('BAD')))
    rpc.sendNotification('textDocument/publishDiagnostics', { uri, version, diagnostics: diagnosticsOf(uri) });
}

rpc.onRequest('initialize', () =>
  manner === 'mute' ? new Promise(() => {}) : { capabilities: manner === 'pull' ? { diagnosticProvider: {} } : {} },
);
rpc.onRequest('textDocument/hover', analysed);
rpc.onRequest('textDocument/diagnostic', ({ textDocument }) => ({
  kind: 'full',
  items: diagnosticsOf(textDocument.uri),
}));
rpc.onNotification('textDocument/didOpen', ({ textDocument }) => onText(textDocument, textDocument.text));
rpc.onNotification('textDocument/didChange', ({ textDocument, contentChanges }) =>
  onText(textDocument, contentChanges[0].text),
);
rpc.listen();
