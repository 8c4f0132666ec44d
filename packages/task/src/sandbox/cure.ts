import { readTextFile } from '@tongs/foundation/files';
import { realPath } from '@tongs/foundation/paths';
import { findProgram } from '@tongs/foundation/processes';

/** What a person can do about a sandbox that does not work. `sysctls` is where the kernel lists its settings. */
export function sandboxCure(env: NodeJS.ProcessEnv, sysctls = '/proc/sys'): string {
  const setting = (name: string) => readTextFile(`${sysctls}/${name.replace('.', '/')}`)?.trim();
  const bwrap = findProgram('bwrap', env);
  if (process.platform !== 'linux') return 'Use `--executor container`, or approve each command.';
  if (!bwrap || !findProgram('nsenter', env)) return 'Install the packages bubblewrap and util-linux.';
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1') {
    return [
      'AppArmor keeps bubblewrap from making user namespaces. Save this as /etc/apparmor.d/bwrap:',
      '  abi <abi/4.0>,',
      '  include <tunables/global>',
      `  profile bwrap ${JSON.stringify(realPath(bwrap))} flags=(unconfined) {`,
      '    userns,',
      '  }',
      'Then run: sudo apparmor_parser -r /etc/apparmor.d/bwrap',
    ].join('\n');
  }
  if (setting('kernel.unprivileged_userns_clone') === '0') return 'Run: sudo sysctl kernel.unprivileged_userns_clone=1';
  if (setting('user.max_user_namespaces') === '0') return 'Run: sudo sysctl user.max_user_namespaces=10000';
  return 'Allow unprivileged user namespaces. In a container, its seccomp profile must allow them too.';
}
