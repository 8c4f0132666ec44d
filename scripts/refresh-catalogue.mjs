// Rewrites the model catalogue from the figures in @earendil-works/pi-ai (MIT, by Mario Zechner and contributors).
// Usage: node scripts/refresh-catalogue.mjs [VERSION]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './build/shell.mjs';

const SOURCE = '@earendil-works/pi-ai';
const TARGET = 'packages/provider/src/catalogue/models.json';
const FILES = {
  anthropic: 'anthropic',
  openai: 'openai',
  gemini: 'google',
  groq: 'groq',
  deepseek: 'deepseek',
  mistral: 'mistral',
  xai: 'xai',
};
const NOT_FOR_CODING = /healthcare|robotics|deep-research|safeguard|voxtral/;

// The source writes 0 for a rate that does not apply or is not known.
const rates = ({ input, output, cacheRead, cacheWrite }) => ({
  input,
  output,
  cacheRead: cacheRead || undefined,
  cacheWrite: cacheWrite || undefined,
});

function specOf(provider, model) {
  const { cost, reasoning, compat = {}, thinkingLevelMap: levels } = model;
  const [tier] = cost.tiers ?? [];
  const usual = ['low', 'medium', 'high'].filter((level) => levels?.[level] !== null);
  const byBudget = provider === 'anthropic' ? !compat.forceAdaptiveThinking : provider === 'gemini' && !levels;
  return {
    contextWindow: model.contextWindow,
    maxOutput: model.maxTokens,
    takesImages: model.input.includes('image') && undefined,
    price: cost.input
      ? { ...rates(cost), above: tier && { tokens: tier.inputTokensAbove, ...rates(tier) } }
      : undefined,
    // Without levels, Mistral's models take no effort.
    efforts:
      reasoning && (levels || provider !== 'mistral')
        ? [...usual, ...['xhigh', 'max'].filter((level) => levels?.[level])]
        : [],
    thinksByBudget: (reasoning && byBudget) || undefined,
    bindsThinking: (provider === 'anthropic' && compat.supportsMidConvoEffort) || undefined,
  };
}

const folder = mkdtempSync(join(tmpdir(), 'tongs-catalogue-'));
try {
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' }).trim();
  const read = (file) => JSON.parse(readFileSync(join(folder, 'package', file), 'utf8'));
  run('tar', 'xzf', run('npm', 'pack', '--silent', `${SOURCE}@${process.argv[2] ?? 'latest'}`));
  const rows = Object.entries(FILES).flatMap(([provider, file]) =>
    Object.values(read(`dist/providers/data/${file}.json`))
      .flatMap(Object.values)
      .filter((model) => model.type === 'chat' && !NOT_FOR_CODING.test(model.id))
      .map((model) => [`${provider}/${model.id}`, specOf(provider, model)]),
  );
  const source = `${SOURCE} ${read('package.json').version} (MIT)`;
  writeFileSync(join(root, TARGET), JSON.stringify({ source, models: Object.fromEntries(rows) }));
  execFileSync(join(root, 'node_modules/.bin/biome'), ['format', '--write', TARGET], { cwd: root });
  console.log(`Wrote ${rows.length} models from ${source} to ${TARGET}.`);
} finally {
  rmSync(folder, { recursive: true });
}
