import { ToolError } from '@tongs/foundation';
import { installedPath } from '@tongs/foundation/files';
import { runProgram } from '@tongs/foundation/processes';
import type { Job, Results } from './jobs.ts';

const LIMIT_SECONDS = 60;

/** The libraries take hundreds of MB for a photo, and may hang on a damaged file, so a process of their own runs them. */
export async function convert<Asked extends Job>(
  job: Asked,
  bytes: Buffer,
  signal?: AbortSignal,
): Promise<Results[Asked['kind']]> {
  const limit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  const options = { cwd: '/', env: {}, input: [bytes], signal: AbortSignal.any(signal ? [signal, limit] : [limit]) };
  const args = [installedPath('dist/media/media.cjs'), JSON.stringify(job)];
  const { stdout, code } = await runProgram(process.execPath, args, options).catch((error) => {
    throw limit.aborted ? new ToolError(`Decoding it took more than ${LIMIT_SECONDS} s.`) : error;
  });
  const { failure, result } =
    code === 0 ? JSON.parse(stdout.slice(stdout.lastIndexOf('\n'))) : { failure: '', result: 0 };
  if (!result) throw new ToolError(failure || 'It is damaged, or too large to decode.');
  return result;
}
