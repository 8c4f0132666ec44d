// Runs every `*.bench.mjs` here, or those whose names are given, and prints one table for each.
import { readdirSync } from 'node:fs';

const wanted = process.argv.slice(2);
const names = readdirSync(new URL('.', import.meta.url))
  .flatMap((file) => file.match(/^(.+)\.bench\.mjs$/)?.[1] ?? [])
  .filter((name) => !wanted.length || wanted.includes(name));

const rounded = (value) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));

for (const name of names) {
  console.log(`\n| ${name} | Result | Target |\n| --- | --- | --- |`);
  const report = (label, value, unit, target) => {
    const verdict = target === undefined ? '' : `${target} ${unit}${value > target ? ' (missed)' : ''}`;
    console.log(`| ${label} | ${rounded(value)} ${unit} | ${verdict} |`);
  };
  await (await import(`./${name}.bench.mjs`)).default(report);
}
