import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from './shell.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices?)(\b|_)/i;

function noticeOf(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  // unpdf keeps the licences of PDF.js, which it holds, in a folder of their own.
  const texts = [folder, join(folder, 'dist/licenses')]
    .filter(existsSync)
    .flatMap((place) => readdirSync(place, { withFileTypes: true }))
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8').trim());
  if (!texts.length && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const credit = [
    `The package names the standard ${license} licence and holds no text of it.`,
    author && `Author: ${author.name ?? author}`,
    repository && `Source: ${repository.url ?? repository}`,
  ];
  return [
    `${name} ${version} (${license ?? 'see below'})`,
    ...(texts.length ? texts : [credit.filter(Boolean).join('\n')]),
  ].join('\n\n');
}

/** Collects the licences of the packages that `files`, the sources of `dist/`, come from. */
export function writeNotices(files) {
  const folders = new Set(files.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(realpathSync(resolve(root, folder)))));
  const { source } = JSON.parse(readFileSync(join(root, 'packages/provider/src/catalogue/models.json'), 'utf8'));
  const shapes = JSON.parse(readFileSync(join(root, 'packages/foundation/src/secrets/gitleaks.json'), 'utf8')).source;
  const opening = `tongs bundles the packages below. The figures of its model catalogue come from ${source}, and its token shapes from ${shapes}.`;
  const text = [opening, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n`);
  writeFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), `${text}\n`);
}
