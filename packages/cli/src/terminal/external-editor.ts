import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';

/** Editors that take `+LINE` before a file. */
const TAKES_LINE = /^(\S*\/)?([gn]?vim?|nano|emacs|emacsclient|micro|kak|hx|joe|mg|gedit)(\s|$)/;

/** The person's own editor needs the terminal, and so stays in this process group. */
export async function openInEditor(path: string, env: NodeJS.ProcessEnv, line?: number): Promise<void> {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  const atLine = /^(\S*\/)?(code|codium|cursor)(\s|$)/.test(editor) ? ['--goto', `${path}:${line}`] : [path];
  const args = !line ? [path] : TAKES_LINE.test(editor) ? [`+${line}`, path] : atLine;
  // The variable may hold arguments, as in `code --wait`.
  const [code] = await once(
    spawn('/bin/sh', ['-c', `${editor} "$@"`, 'sh', ...args], { stdio: 'inherit', env }),
    'exit',
  );
  if (code === 127) throw new UserError(`Cannot run the editor ${editor}. Set EDITOR to one that is installed.`);
  if (code !== 0) throw new UserError(`The editor ${editor} failed${line ? '' : ', so its text was not used'}.`);
}

export async function editExternally(text: string, extension: string, env: NodeJS.ProcessEnv): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'tongs-edit-'));
  const path = join(folder, `text.${extension.replace(/\W/g, '') || 'txt'}`);
  try {
    writeFileSync(path, text, { mode: 0o600 });
    await openInEditor(path, env);
    return decode(readFileSync(path)).text;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
