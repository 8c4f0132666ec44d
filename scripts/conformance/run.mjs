// Runs the official MCP conformance suite against the built tongs. The suite itself needs Node 22.
import { run } from '../build/shell.mjs';

const suite = 'node_modules/@modelcontextprotocol/conformance/dist/index.js';
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['--requirements', '2026-07-28'];
const client = ['--command', 'node scripts/conformance/client.mjs', '--timeout', '120000'];
run(process.execPath, [suite, 'client', ...client, ...chosen]);
