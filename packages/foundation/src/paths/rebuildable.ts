import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { canRead, readableEntries } from './inspect.ts';

/** Installed packages, or the output and caches of a build. */
export type Rebuildable = 'dependencies' | 'build';

const GRADLE = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];

/** A name that people use for their own files too counts only `beside` the manifest of the tool that fills it. */
const BY_NAME: { kind: Rebuildable; names: string; beside?: string[] }[] = [
  { kind: 'dependencies', names: 'node_modules bower_components jspm_packages .pnpm-store __pypackages__ .eggs' },
  { kind: 'dependencies', names: 'site-packages' },
  { kind: 'dependencies', names: 'vendor', beside: ['composer.json', 'go.mod'] },
  { kind: 'dependencies', names: 'deps', beside: ['mix.exs'] },
  { kind: 'dependencies', names: 'Pods', beside: ['Podfile'] },
  { kind: 'build', names: '__pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox' },
  { kind: 'build', names: '.next .nuxt .svelte-kit .angular .turbo .parcel-cache .vite .docusaurus .nyc_output' },
  { kind: 'build', names: '.gradle .dart_tool .stack-work dist-newstyle .zig-cache zig-cache elm-stuff DerivedData' },
  { kind: 'build', names: 'target', beside: ['Cargo.toml', 'pom.xml', 'build.sbt', 'project.clj'] },
  { kind: 'build', names: 'build', beside: [...GRADLE, 'pubspec.yaml'] },
  { kind: 'build', names: '_build', beside: ['mix.exs', 'dune-project', 'rebar.config'] },
  { kind: 'build', names: '.build', beside: ['Package.swift'] },
];

const ROWS = new Map(BY_NAME.flatMap((row) => row.names.split(' ').map((name) => [name, row])));

/** The files that tools put in the folders that they own. */
const REBUILDABLE_MARKERS = new Map<string, Rebuildable>([
  ['pyvenv.cfg', 'dependencies'],
  ['CACHEDIR.TAG', 'build'],
  ['CMakeCache.txt', 'build'],
]);

const OF_VENV = /^(bin|etc|include|lib|lib64|man|share|pyvenv\.cfg|CACHEDIR\.TAG|\.(gitignore|lock|DS_Store))$/;

/** People also keep their code in a Python environment's folder, and pip puts editable checkouts there. */
function holdsOwnFiles(folder: string, marker: string): boolean {
  if (marker === 'pyvenv.cfg') return readableEntries(folder).some(({ name }) => !OF_VENV.test(name));
  // CMake can also build among the sources, or above them.
  if (['CMakeLists.txt', '.git'].some((name) => existsSync(`${folder}/${name}`))) return true;
  const cache = `${folder}/CMakeCache.txt`;
  return canRead(cache) && readFileSync(cache).includes(`CMAKE_HOME_DIRECTORY:INTERNAL=${folder}/`);
}

function rowOf(folder: string) {
  const row = ROWS.get(basename(folder));
  return row?.beside?.every((name) => !existsSync(join(dirname(folder), name))) ? undefined : row;
}

/** What a folder holds, if a tool can make it again. Whether git tracks files in it is for the caller to ask. */
export function rebuildableKind(folder: string): Rebuildable | undefined {
  const row = rowOf(folder);
  if (row) return row.kind;
  const marker = markerOf(folder);
  return marker && !holdsOwnFiles(folder, marker) ? REBUILDABLE_MARKERS.get(marker) : undefined;
}

export const markerOf = (folder: string): string | undefined =>
  [...REBUILDABLE_MARKERS.keys()].find((name) => existsSync(`${folder}/${name}`));

/** What people leave in a folder that can be rebuilt, beside repositories. */
export type Strays = 'notes' | 'anything';

/** Nothing for a cache in which nobody works. */
export function straysOf(folder: string): Strays | undefined {
  const row = rowOf(folder);
  if (row) return row.beside || basename(folder) === 'node_modules' ? 'notes' : undefined;
  const has = (name: string): boolean => existsSync(`${folder}/${name}`);
  // Cargo and uv tag their folders too.
  const isTagged = has('CACHEDIR.TAG') && !has('.rustc_info.json') && !has('pyvenv.cfg');
  return isTagged || has('CMakeCache.txt') ? 'anything' : 'notes';
}
