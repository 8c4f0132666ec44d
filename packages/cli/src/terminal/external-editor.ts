import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';

/** Lets the person edit `text` in their own editor, which needs the terminal and so stays in this process group. */
export async function editExternally(text: string, extension: string, env: NodeJS.ProcessEnv): Promise<string> {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  const folder = mkdtempSync(join(tmpdir(), 'tongs-edit-'));
  const path = join(folder, `text.${extension.replace(/\W/g, '') || 'txt'}`);
  try {
    writeFileSync(path, text, { mode: 0o600 });
    // The variable may hold arguments, as in `code --wait`.
    const [code] = await once(
      spawn('/bin/sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit', env }),
      'exit',
    );
    if (code === 127) throw new UserError(`Cannot run the editor ${editor}. Set EDITOR to one that is installed.`);
    if (code !== 0) throw new UserError(`The editor ${editor} failed, so its text was not used.`);
    return decode(readFileSync(path)).text;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
