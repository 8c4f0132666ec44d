// Runs every `*.bench.mjs` here, or those whose names are given, and prints one Markdown table for each.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { elapsed } from './measure.mjs';

const known = readdirSync(new URL('.', import.meta.url)).flatMap((file) => file.match(/^(.+)\.bench\.mjs$/)?.[1] ?? []);
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

const rounded = (value) => (value >= 10 ? Math.round(value) : Number(value.toFixed(value < 2 ? 2 : 1)));
const grouped = (text) => text.replace(/\b\d{4,}\b/g, (digits) => Number(digits).toLocaleString('en'));

function report(label, value, unit, target) {
  const verdict = target === undefined ? '' : `${target} ${unit}${value > target ? ' (missed)' : ''}`;
  console.log(grouped(`| ${label} | ${rounded(value)} ${unit} | ${verdict} |`));
}

console.log(
  `Node ${process.versions.node}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0].model}`,
);
for (const name of wanted.length ? wanted : known) {
  const { title = name, default: bench } = await import(`./${name}.bench.mjs`);
  console.log(`\n| ${title} | Result | Target |\n| --- | ---: | ---: |`);
  try {
    console.error(`${name} took ${Math.round((await elapsed(() => bench(report))) / 1000)} s`);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}
