// PDFs and images, made here so that none is stored.
import { randomBytes } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';

/** A page is its text, or `null` for a scan. */
export function makePdf(pages) {
  const stream = (entries, data) => `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    stream('/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceGray/BitsPerComponent 8', 'A~'.repeat(32)),
    ...pages.flatMap((text, i) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${6 + 2 * i} 0 R/Resources<</Font<</F 3 0 R>>/XObject<</I 4 0 R>>>>>>`,
      stream('', text === null ? '600 0 0 800 0 0 cm /I Do' : `BT /F 12 Tf 50 700 Td (${text}) Tj ET`),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Root 1 0 R/Size ${objects.length + 1}>>\nstartxref\n${file.length}\n%%EOF\n`;
}

/** Of noise, which does not compress. */
export function makePng(width, height) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return [number(data.length), body, number(crc32(body))];
  };
  const rows = randomBytes(height * (3 * width + 1));
  for (let y = 0; y < height; y++) rows[y * (3 * width + 1)] = 0;
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    ...chunk('IHDR', Buffer.concat([number(width), number(height), Buffer.from([8, 2, 0, 0, 0])])),
    ...chunk('IDAT', deflateSync(rows, { level: 0 })),
    ...chunk('IEND', Buffer.alloc(0)),
  ]);
}

export const makeNotebook = (cells) => ({
  cells: cells.map(([id, source, outputs]) => ({
    cell_type: outputs ? 'code' : 'markdown',
    ...(outputs && { execution_count: 1 }),
    id,
    metadata: {},
    ...(outputs && { outputs }),
    source: source.split(/(?<=\n)/),
  })),
  metadata: { kernelspec: { name: 'python3' } },
  nbformat: 4,
  nbformat_minor: 5,
});
