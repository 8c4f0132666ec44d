// The parts of the Language Server Protocol that tongs reads. Lines and characters count from 0.
import { fileURLToPath, pathToFileURL } from 'node:url';

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface LocationLink {
  targetUri: string;
  targetSelectionRange: Range;
}

export interface Diagnostic {
  range: Range;
  message: string;
  severity?: number;
  code?: string | number;
}

export interface SymbolInformation {
  name: string;
  kind: number;
  containerName?: string;
  location: Location;
}

export type MarkedText = string | { value: string };

export interface ServerCapabilities {
  diagnosticProvider?: unknown;
  executeCommandProvider?: { commands?: string[] };
}

export const CLIENT_CAPABILITIES = {
  textDocument: {
    synchronization: {},
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
    hover: { contentFormat: ['markdown', 'plaintext'] },
    definition: {},
    references: {},
    documentSymbol: {},
  },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    symbol: {},
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  window: { workDoneProgress: true },
};

export const FILE_EVENT = { created: 1, changed: 2, deleted: 3 };

/** By their numbers, from 1. */
export const SYMBOL_KINDS =
  'file module namespace package class method property field constructor enum interface function variable constant string number boolean array object key null member struct event operator parameter'.split(
    ' ',
  );

export const isError = ({ severity = 1 }: Diagnostic): boolean => severity === 1;

export const uriOf = (path: string): string => pathToFileURL(path).href;

/** Nothing for what is no file, such as a class in an archive. */
export const pathOf = (uri: string): string | undefined =>
  uri.startsWith('file:///') ? fileURLToPath(uri) : undefined;
