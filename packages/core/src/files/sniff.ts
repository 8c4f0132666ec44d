const IMAGES: [RegExp, string][] = [
  [/^89504e470d0a1a0a/, 'image/png'],
  [/^ffd8ff/, 'image/jpeg'],
  [/^474946383[79]61/, 'image/gif'],
  [/^52494646.{8}57454250/, 'image/webp'],
];

export const PDF = 'PDF document';

const OTHERS: [RegExp, string][] = [
  [/^504b0[35]0[46]/, 'zip archive'],
  [/^1f8b/, 'gzip archive'],
  [/^255044462d/, PDF],
  [/^7f454c46/, 'ELF executable'],
  [/^0061736d/, 'WebAssembly module'],
  [/^53514c69746520666f726d6174203300/, 'SQLite database'],
];

function bySignature(bytes: Buffer, signatures: [RegExp, string][]): string | undefined {
  const head = bytes.toString('hex', 0, 16);
  return signatures.find(([signature]) => signature.test(head))?.[1];
}

/** The media type of an image that models take, by its content: a name proves nothing. */
export const imageTypeOf = (bytes: Buffer): string | undefined => bySignature(bytes, IMAGES);

/** Whether an image lacks its end, as an unfinished download does. A provider would refuse the whole request. */
export function isCutShort(image: Buffer): boolean {
  switch (imageTypeOf(image)) {
    case 'image/png':
      return !image.includes('IEND');
    case 'image/jpeg':
      return !image.includes('ffd9', 0, 'hex');
    case 'image/webp':
      return image.length < image.readUInt32LE(4) + 8;
    default:
      return false;
  }
}

/** What kind of binary file this is, or nothing for text. */
export function binaryTypeOf(bytes: Buffer): string | undefined {
  const known = imageTypeOf(bytes) ?? bySignature(bytes, OTHERS);
  if (known) return known;
  // UTF-16 is full of zero bytes, but never of zero characters.
  const head = bytes.toString(/^(fffe|feff)/.test(bytes.toString('hex', 0, 2)) ? 'utf16le' : 'latin1', 0, 8000);
  return head.includes('\0') ? 'binary data' : undefined;
}
