const LOCK_FILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|Package\.resolved|packages\.lock\.json)$|\.lock(b|file|\.hcl)?$/;
const OUTPUT =
  /(^|\/)(dist|vendor|node_modules|__generated__|__snapshots__)\/|[.-]min\.(js|css)$|\.(js|css)\.map$|\.(snap|pb\.go|g\.dart)$|_pb2(_grpc)?\.pyi?$|\.generated\./;
const MARK =
  /^\W*(@generated\b|.*\bgenerated\b.*\bdo not (edit|modify)\b|(this file (is|was|has been) )?auto(matically |-)?generated\b)/im;

/** By its name, or by a mark in its first lines. */
export const isGenerated = (path: string, text = ''): boolean =>
  LOCK_FILE.test(path) || OUTPUT.test(path) || MARK.test(text.slice(0, 300));
