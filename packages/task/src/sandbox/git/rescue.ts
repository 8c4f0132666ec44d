// A program that the sandbox's keeper runs when tongs was killed. Without it, a `git stash` would take the user's work with it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize } from 'node:v8';
import { SecretMasker } from '@tongs/foundation/secrets';
import { Plumbing } from './plumbing.ts';
import { leftIn, ORIGIN, type Origin } from './private-folder.ts';
import { takeOver } from './take-over.ts';

async function rescue(scratch: string): Promise<void> {
  const { repository, ...origin }: Origin = deserialize(readFileSync(join(scratch, ORIGIN)));
  const left = leftIn(repository, origin.copy);
  // What tongs knew to be secret died with it, so all that looks like a secret counts.
  const secrets = new SecretMasker();
  const plumbing = new Plumbing(repository, scratch, process.env);
  if (left) await takeOver({ ...origin, plumbing, knownIn: (text) => secrets.foundIn(text) }, left);
}

void Promise.allSettled(process.argv.slice(2).map((marker) => rescue(dirname(marker))));
