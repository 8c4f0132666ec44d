import { run } from './build/shell.mjs';

run('biome', ['ci', '--error-on-warnings', '--colors=off']);
run('turbo', ['run', 'typecheck', '--output-logs=errors-only']);
run('knip', ['--no-progress']);
run(process.execPath, ['scripts/check-layers.mjs']);
