const SIGNS: [RegExp, string][] = [
  [
    /read-only file system|EROFS|device or resource busy/i,
    'it may write only in the project and $TMPDIR, and not to .git or to agent settings',
  ],
  [
    /network is unreachable|could not resolve|couldn't (resolve|connect)|name resolution|name or service not known|failed to connect|cannot connect|connection refused|fetch failed|ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED/i,
    'it has no network, and reaches only the servers that other sandboxed commands started',
  ],
  [
    /permission denied|operation not permitted|no new privileges|EACCES|EPERM/i,
    'it cannot read secret or denied files, use sockets of the host or gain rights',
  ],
  [/^(bwrap|nsenter|sandbox-exec): /m, 'the sandbox could not be set up'],
];

/** A search that passes over a hidden file has not failed. */
const SKIPPED_FILE = /^(?:[ef]?grep|rg): .*: Permission denied.*$/gm;

/** These succeed, with an answer that is true only of the sandbox. */
const LISTS_PROCESSES = /(?:^|[;&|(\n])[ \t]*(?:ps|pgrep|lsof|ss|netstat|top)(?=$|[\s;|)])/;

/** The limits of the sandbox that a command and its output hint at. */
export function limitsHintedAt(output: string, command: string): string[] {
  const errors = output.replace(SKIPPED_FILE, '');
  const limits = SIGNS.filter(([sign]) => sign.test(errors)).map(([, limit]) => limit);
  return LISTS_PROCESSES.test(command) ? [...limits, "it sees none of the machine's processes or ports"] : limits;
}
