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
    'it cannot read secret files, use sockets of the host or gain rights',
  ],
  [/^(bwrap|nsenter|sandbox-exec): /m, 'the sandbox could not be set up'],
];

/** The limits of the sandbox that this output hints at. */
export const limitsHintedAt = (output: string): string[] =>
  SIGNS.filter(([sign]) => sign.test(output)).map(([, limit]) => limit);
