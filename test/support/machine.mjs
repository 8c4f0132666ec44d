import { spawnSync } from 'node:child_process';

const works = (script) => spawnSync('sh', ['-c', script], { stdio: 'ignore' }).status === 0;

/**
 * For `skipIf`: whether this shell line fails here, because a program is missing or not allowed.
 * `.ci/run` installs them all and sets TONGS_TEST_ALL, so that nothing is skipped there.
 */
export const cannotRun = (script) => !process.env.TONGS_TEST_ALL && !works(script);

export const lacks = (...programs) => programs.some((program) => cannotRun(`command -v ${program}`));

export const lacksSandbox = () => cannotRun('command -v nsenter && bwrap --unshare-user --unshare-net --bind / / true');

export const lacksPodman = () => lacks('podman', 'runc', '/bin/busybox', ...(process.getuid() ? ['newuidmap'] : []));
