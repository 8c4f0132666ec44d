// The MCP and ACP libraries use all of zod, which would put all of it, every locale included, into the chunk that
// each start loads. So tongs's own code gets a copy of its own, from which the unused parts are dropped.
// test/providers/startup.test.mjs fails when the locales come back.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const NAMESPACE = 'own-zod';

export const ownZod = {
  name: NAMESPACE,
  setup(build) {
    const resolveOwn = async ({ path, resolveDir, kind }) => {
      const found = await build.resolve(path, { resolveDir, kind, pluginData: NAMESPACE });
      return { path: found.path, sideEffects: found.sideEffects, errors: found.errors, namespace: NAMESPACE };
    };
    build.onResolve({ filter: /^zod(\/|$)/ }, (args) =>
      args.pluginData === NAMESPACE || args.importer.includes('node_modules') ? undefined : resolveOwn(args),
    );
    build.onResolve({ filter: /^\./, namespace: NAMESPACE }, resolveOwn);
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      contents: readFileSync(path),
      resolveDir: dirname(path),
    }));
  },
};
