import { join } from 'node:path';
import { REPOSITORY } from '../support/scratch.mjs';

export const EVERYTHING = join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

export const tool = (name, more) => ({ name, description: `Does ${name}.`, inputSchema: { type: 'object' }, ...more });

/** A server's entry for the hand-written server, which behaves as `spec` says. */
export function fixture(scratch, name, spec) {
  scratch.write(`~/${name}.json`, spec);
  const args = [join(REPOSITORY, 'test/mcp/fixture-server.mjs'), scratch.path(`~/${name}.json`)];
  return { command: process.execPath, args, env: { WHO: name } };
}

/** Tools of about 600 tokens each. */
export const manyTools = (count) =>
  Array.from({ length: count }, (_, i) =>
    tool(`job_${i}`, { description: `Handles topic${i}x. ${'word '.repeat(480)}` }),
  );
