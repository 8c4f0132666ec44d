import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/scratch.mjs';

const pagesIn = (folder) =>
  readdirSync(join(REPOSITORY, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const proseOf = (page) => readFileSync(join(REPOSITORY, page), 'utf8').replace(/^```.*?^```$/gms, '');

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link).filter((link) => !/^https?:/.test(link));

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...pagesIn('.'), ...pagesIn('docs')])('every link in %s leads to a file and a heading', (page) => {
  const dead = linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(dead).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pagesIn('docs')));
});
