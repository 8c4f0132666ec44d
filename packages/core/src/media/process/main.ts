// Takes a job as its argument and a file on stdin. The last line that it prints is the answer.
import { buffer } from 'node:stream/consumers';
import type { Job, Results } from '../jobs.ts';

async function work(job: Job): Promise<Results[Job['kind']]> {
  const bytes = await buffer(process.stdin);
  if (job.kind === 'image') return (await import('./scale.ts')).scaleFile(bytes);
  return (await import('./pdf.ts')).readPages(bytes, job);
}

const FAILURES: Record<string, string> = { PasswordException: 'It needs a password.' };

work(JSON.parse(process.argv[2] as string))
  .then(
    (result) => ({ result }),
    (error: Error) => ({ failure: FAILURES[error.name] }),
  )
  .then((answer) => process.stdout.write(`\n${JSON.stringify(answer)}`, () => process.exit()));
