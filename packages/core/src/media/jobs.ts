import type { ImagePart } from '@tongs/foundation';

export type Job =
  | { kind: 'image' }
  /** It stops before the page that would go past `maxCharacters`. A page without text gives its scan, up to `maxScans`. */
  | { kind: 'pdf'; first: number; last: number; maxCharacters: number; maxScans: number };

export interface Scaled {
  image: ImagePart;
  /** In pixels, such as `4000x3000`. */
  from: string;
  to: string;
}

export interface PdfPages {
  total: number;
  pages: { text: string; scan?: ImagePart }[];
}

export interface Results {
  image: Scaled;
  pdf: PdfPages;
}
