import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Gives the project a Podman of its own, with the folder `rootfs` as its one image. Returns a way to run it. */
export function usePodman(project, rootfs, image) {
  const folder = join(project.base, 'podman');
  project.env.CONTAINERS_CONF = join(folder, 'containers.conf');
  project.env.CONTAINERS_STORAGE_CONF = join(folder, 'storage.conf');
  project.write(
    project.env.CONTAINERS_CONF,
    `[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\ntmp_dir = "${folder}/tmp"\n`,
  );
  project.write(
    project.env.CONTAINERS_STORAGE_CONF,
    `[storage]\ndriver = "vfs"\ngraphroot = "${folder}/graph"\nrunroot = "${folder}/run"\n`,
  );
  const podman = (...args) => execFileSync('podman', args, { env: project.env, encoding: 'utf8', stdio: 'pipe' });
  execFileSync('tar', ['-C', rootfs, '-cf', join(folder, 'image.tar'), '.']);
  podman('import', join(folder, 'image.tar'), image);
  project.onCleanUp(() => {
    podman('rm', '--all', '--force', '--time', '0');
    if (!process.getuid()) return;
    // An ordinary user's Podman leaves files under other ids, and a process that holds its namespace.
    podman('unshare', 'chown', '-R', '0:0', project.base);
    podman('system', 'migrate');
  });
  return podman;
}
