import { counted } from '@tongs/foundation/text';
import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';
import { agentOptions } from '../arguments/options.ts';
import { examine, type Finding } from '../doctor/index.ts';
import { print, printJson } from '../terminal/print.ts';
import { asListing } from './listing.ts';

const LABELS = { ok: 'ok', absent: '-', warning: 'warning', fault: 'FAULT' };

export function define(command: Command): void {
  asListing(command, ['tongs doctor', "tongs doctor --trust --json   # also start the project's MCP servers"]).action(
    async ({ json }: { json?: boolean }) => {
      const findings = await examine(agentOptions(command.optsWithGlobals<Flags>()));
      if (json) printJson(findings, 2);
      else print(report(findings));
      if (findings.some(({ status }) => status === 'fault')) process.exitCode = 1;
    },
  );
}

function report(findings: Finding[]): string {
  const width = Math.max(...findings.map(({ name }) => name.length));
  const lines = findings.map(({ name, status, detail, cure }) => {
    const start = `${LABELS[status].padEnd(7)}  ${name.padEnd(width)}  `;
    return (
      start +
      [detail, cure]
        .filter(Boolean)
        .join('\n')
        .replaceAll('\n', `\n${' '.repeat(start.length)}`)
    );
  });
  const count = (wanted: Finding['status']): string => {
    const { length } = findings.filter(({ status }) => status === wanted);
    return length ? counted(length, wanted) : `no ${wanted}s`;
  };
  return `${lines.join('\n')}\n\nFound ${count('fault')} and ${count('warning')}.`;
}
