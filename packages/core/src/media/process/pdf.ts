// PDF.js is written for Node 24.
import 'core-js/es/index.js';
import type { ImagePart } from '@tongs/foundation';
import { extractImages, extractText, getDocumentProxy, registerImageDecoders } from 'unpdf';
import type { Job, PdfPages } from '../jobs.ts';

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A scan may carry a stamp or a page number as text. */
const MAX_STAMP_LENGTH = 40;

export async function readPages(bytes: Buffer, job: Extract<Job, { kind: 'pdf' }>): Promise<PdfPages> {
  registerImageDecoders();
  const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  const pages: PdfPages['pages'] = [];
  let room = job.maxCharacters;
  let scans = 0;
  for (let number = job.first; number <= Math.min(job.last, document.numPages); number++) {
    const text = (await extractText(document, { pages: [number] })).text.join('').trim();
    room -= text.length;
    if (room < 0 && pages.length) break;
    const scan = job.maxScans && text.length <= MAX_STAMP_LENGTH ? await scanOf(document, number) : undefined;
    pages.push({ text, scan });
    if (scan && ++scans === job.maxScans) break;
  }
  return { total: document.numPages, pages };
}

async function scanOf(document: Document, number: number): Promise<ImagePart | undefined> {
  const [largest] = (await extractImages(document, number)).sort((a, b) => b.data.length - a.data.length);
  return largest && (await import('./scale.ts')).scalePixels(largest.data, largest.width, largest.height).image;
}
