import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRoot } from '../infra/programs.js';
import type { Image } from './image.js';

export interface ContainerSpec {
  args: string[];
  env: Record<string, string>;
  /** The text of each mounted file. */
  files: Record<string, string>;
  /** Folders of this machine, by the path at which they are mounted. */
  volumes?: Record<string, string>;
  /** The address that stands for each HOST:PORT of a network. */
  hosts?: Record<string, string>;
}

/**
 * A process that stands for a container. Its paths lead into the image's folder, and it has a loopback address of
 * its own. Under root it runs as the image's user, who may write only to its /tmp and its volumes.
 */
export function startContainer(
  image: Image,
  { args, env, files, volumes = {}, hosts = {} }: ContainerSpec,
) {
  const own = mkdtempSync(`${image.root}-container-`);
  const address = `127.${randomInt(1, 255)}.${randomInt(255)}.${randomInt(1, 255)}`;
  const places = {
    ...Object.fromEntries(['/app', '/opt', '/usr/local'].map((path) => [path, image.root + path])),
    '/etc/twinlake': `${own}/etc/twinlake`,
    '/tmp': `${own}/tmp`,
    ...volumes,
  };
  const paths = new RegExp(`(?<![\\w/])(${Object.keys(places).join('|')})(?![\\w-])`, 'g');
  const network = { '0.0.0.0': address, '127.0.0.1:8080': `${address}:8080`, ...hosts };
  const translated = (text: string) =>
    Object.entries(network).reduce(
      (all, [name, real]) => all.replaceAll(name, real),
      text.replace(paths, (path) => places[path]),
    );

  chmodSync(own, 0o755);
  mkdirSync(places['/tmp']);
  chmodSync(places['/tmp'], 0o1777);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(own, path)), { recursive: true });
    writeFileSync(join(own, path), translated(text));
  }
  const [uid, gid] = image.user.split(':').map(Number);
  const variables = Object.entries({ ...image.env, ...env, TMPDIR: '/tmp' });
  const options = {
    cwd: translated(image.workdir),
    env: Object.fromEntries(variables.map(([name, value]) => [name, translated(value)])),
    ...(isRoot() && { uid, gid }),
  };

  function exec(command: string[]) {
    const [program, ...given] = command.map(translated);
    const child = spawn(program, given, options);
    const process = {
      child,
      log: '',
      ended: once(child, 'close').then(([status]) => status as number | null),
    };
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (process.log += text));
    return process;
  }
  const main = exec([...image.entrypoint, ...args]);

  /** SIGTERM, and SIGKILL after the grace period, which gives null. */
  async function terminate(graceSeconds: number) {
    const timer = setTimeout(() => main.child.kill('SIGKILL'), graceSeconds * 1000);
    main.child.kill('SIGTERM');
    return main.ended.finally(() => clearTimeout(timer));
  }
  return Object.assign(main, { address, exec, terminate });
}

export type Container = ReturnType<typeof startContainer>;
