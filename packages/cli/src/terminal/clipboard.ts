import { execFile } from 'node:child_process';
import { fittingImage } from '@tongs/core/media';
import { type ImagePart, messageOf, UserError } from '@tongs/foundation';

const TIMEOUT_MS = 3000;
const MAX_OUTPUT_BYTES = 200 * 2 ** 20;
const PNG_SIGNATURE = '89504e47';

type Program = [name: string, ...args: string[]];

const MAC = process.platform === 'darwin';
const IMAGE_READERS: Program[] = MAC
  ? [['osascript', '-e', 'the clipboard as «class PNGf»']]
  : [
      ['wl-paste', '--type', 'image/png'],
      ['xclip', '-selection', 'clipboard', '-t', 'image/png', '-o'],
    ];
const WRITERS: Program[] = MAC ? [['pbcopy']] : [['wl-copy'], ['xclip', '-selection', 'clipboard']];

export async function readClipboardImage(): Promise<ImagePart> {
  for (const [name, ...args] of IMAGE_READERS) {
    const output = await new Promise<Buffer>((resolve) => {
      const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
      execFile(name, args, { encoding: 'buffer', ...limits }, (_error, stdout) => resolve(stdout));
    });
    // AppleScript prints data as «data PNGf89504E47…».
    const bytes = MAC ? Buffer.from(output.toString().replace('«data PNGf', ''), 'hex') : output;
    if (bytes.toString('hex', 0, 4) !== PNG_SIGNATURE) continue;
    const { image } = await fittingImage(bytes, 'image/png').catch((error) => {
      throw new UserError(`The image was not pasted. ${messageOf(error)}`);
    });
    return image;
  }
  throw new UserError(`The clipboard holds no image${MAC ? '' : ', or neither wl-paste nor xclip is installed'}.`);
}

/** Asks the terminal, which also works over SSH, and the desktop, for terminals that refuse. */
export async function writeClipboard(text: string, writeToTerminal: (text: string) => void): Promise<void> {
  writeToTerminal(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  for (const [name, ...args] of WRITERS) {
    const copied = await new Promise<boolean>((resolve) => {
      // These programs leave a child behind that serves the text, so their output never ends.
      const child = execFile(name, args, { timeout: TIMEOUT_MS }, () => resolve(false));
      child.on('exit', (code) => resolve(code === 0));
      child.stdin?.on('error', () => {}).end(text);
    });
    if (copied) return;
  }
}
