import { npmMirror } from '../test/network/mirrors.mjs';
import { startSite } from '../test/network/world.mjs';
import { median } from './measure.mjs';
import { BYPASS, call, inScratch, many, playCalls } from './scenes.mjs';

export const title = 'The network';

const ROUNDS = 5;
const MEGABYTES = 200;
const WAYS = { outside: BYPASS, inside: ['--permission-mode', 'auto'] };

/** Each run is a new process, so the proxy's start counts. The ways take turns. */
async function compare(report, name, scratch, command, rules = []) {
  const times = { outside: [], inside: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [way, args] of Object.entries(WAYS)) {
      const { waits } = await playCalls(scratch, [call('bash', { command })], {
        args: [...args, ...rules],
        delayMs: 500,
      });
      times[way].push(waits[0]);
    }
  }
  report(`${name}, outside the sandbox`, median(times.outside), 'ms');
  report('through the proxy', median(times.inside), 'ms');
}

export default async function (report) {
  for (const count of [1, 200]) {
    await inScratch({ '.gitignore': 'node_modules' }, async (scratch) => {
      const names = many(count, (index) => `package${index}`);
      await npmMirror(scratch, names, await startSite(scratch));
      scratch.write('package.json', { dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });
      const install = 'npm install --no-audit --no-package-lock --cache "$(mktemp -d)"';
      scratch.write('install.sh', `rm -rf node_modules && ${install}`);
      await compare(report, `\`npm install\` of ${count}, uncached`, scratch, 'sh install.sh');
    });
  }
  await inScratch({}, async (scratch) => {
    const site = await startSite(scratch);
    site.files.set('/large', Buffer.alloc(MEGABYTES * 1e6));
    scratch.env.CURL_CA_BUNDLE = scratch.ca;
    const rules = ['--allowedTools', `WebFetch(domain:${new URL(site.url).hostname})`];
    await compare(report, `a download of ${MEGABYTES} MB`, scratch, `curl -sf ${site.url}/large >/dev/null`, rules);
  });
}
