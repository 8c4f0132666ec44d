// What runs inside the container. It needs only a POSIX shell, tr, grep and sleep.

/** Lists the processes of the command whose id is `$id`. */
const MEMBERS = `members() (
  cd /proc && for pid in [0-9]*; do tr '\\000' '\\n' <$pid/environ | grep -qx "TONGS_COMMAND=$id" && echo $pid; done
) 2>/dev/null`;

/**
 * Takes an id, `terminal` or `piped`, a shell's name and its arguments. The engine's client must last as long
 * as any child does, so a shell that leaves some behind reports its exit code ahead of the client's.
 */
export const RUN = `id=$1 mode=$2 shell=$3; shift 3; ${MEMBERS}
[ -n "$shell" ] || shell=$(command -v bash || echo sh)
[ "$mode" = terminal ] && TONGS_COMMAND=$id exec "$shell" "$@"
exec 3>&2 2>&1
TONGS_COMMAND=$id "$shell" "$@"
code=$?
[ -n "$(members)" ] && printf '\\000exit %s\\n' $code >&3
while [ -n "$(members)" ]; do sleep 1; done
exit $code`;

/** Takes an id. Ending the engine's client would leave the command running. */
export const STOP = `id=$1; ${MEMBERS}
for signal in TERM KILL KILL; do
  pids=$(members)
  [ -n "$pids" ] || break
  kill -s $signal $pids
  sleep 0.3 || sleep 1
done 2>/dev/null
true`;

/** The container's first process: the container ends, and is removed, when its input closes. */
export const KEEP = 'echo ready; while read -r _; do :; done';
