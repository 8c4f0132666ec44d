import { appendFileSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf, stackOf, UserError } from '@tongs/foundation';
import { homeOf } from '@tongs/foundation/paths';
import { findPlace } from '@tongs/foundation/project';
import { SecretMasker, SecretSources } from '@tongs/foundation/secrets';
import { savedKeys } from '@tongs/provider/keys';
import type { Command } from 'commander';
import { printError } from '../terminal/print.ts';

export interface DebugLog {
  write(entry: string): void;
  fault(error: unknown): void;
}

/** Opens this run's log. Of the command line it records only names: a value may be a prompt or a token. */
export function openDebugLog(program: Command, command: Command): DebugLog {
  const home = homeOf(process.env);
  const path = join(home, 'logs', `${new Date().toISOString().replaceAll(':', '-')}-${process.pid}.log`);
  const secrets = knownSecrets(home);
  const append = (entry: string): void =>
    appendFileSync(path, `${new Date().toISOString()} ${secrets.mask(entry)}\n`, { mode: 0o600 });

  const flags = Object.keys(program.opts()).filter((name) => program.getOptionValueSource(name) === 'cli');
  try {
    mkdirSync(join(home, 'logs'), { recursive: true, mode: 0o700 });
    append(`tongs ${program.version()}, Node ${process.version}, ${process.platform} ${process.arch}`);
    append(`command: ${command.name()}; flags: ${flags.join(', ')}`);
  } catch (error) {
    throw new UserError(
      `Cannot write the debug log: ${messageOf(error)}. Set TONGS_HOME to a folder that you can write.`,
    );
  }
  printError(`notice: The debug log is ${path}`);

  const write = (entry: string): void => {
    try {
      append(entry);
    } catch {
      // A full disk must not turn logging into a fault of its own.
    }
  };
  const fault = (error: unknown): void => write(error instanceof UserError ? error.message : stackOf(error));
  process.on('uncaughtExceptionMonitor', fault);
  process.on('exit', (code) => write(`exit ${code}`));
  return { write, fault };
}

function knownSecrets(home: string): SecretMasker {
  const secrets = new SecretMasker();
  const cwd = process.cwd();
  new SecretSources(secrets, process.env, { root: findPlace(cwd, homedir()).root, cwd });
  try {
    for (const [provider, key] of Object.entries(savedKeys(home))) secrets.remember(`${provider}_key`, key);
  } catch {
    // The run reports a broken file, and uses none of its keys.
  }
  return secrets;
}
