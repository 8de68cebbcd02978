import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Unavailable } from './unavailable.js';

export interface Owner {
  uid: number;
  gid: number;
}

export type Command = [program: string, args: string[]];

/** A tmpfs in a mount namespace of its own. Only programs that enter it see it, and no disk is behind it. */
export interface CappedVolume {
  folder: string;
  /** The same command, run where the volume is mounted. It must be started as the volume's owner. */
  enter(...command: Command): Command;
  /** Takes all the space that is left. */
  fill(): Promise<void>;
  free(): Promise<void>;
  /** The memory is given back once the programs that entered have ended too. */
  remove(): Promise<void>;
}

/** The holder keeps the namespace alive until its input closes, so it ends with this process. */
const HOLD = 'mount -t tmpfs -o "size=$1m,mode=700" tmpfs "$0" && echo mounted && exec cat';
/** The user is not mapped to root, as PostgreSQL would then refuse to run. */
const UNSHARE = ['--map-current-user', '--keep-caps', '--mount'];

export async function mountVolume(megabytes: number, owner?: Owner): Promise<CappedVolume> {
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-volume-'));
  await chmod(folder, 0o555);
  const options = { ...owner, cwd: '/', env: { ...process.env, LC_ALL: 'C' } };
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', HOLD, folder, `${megabytes}`], options);
  const complaint = text(holder.stderr);
  const ended = once(holder, 'close').then(() => complaint, String);
  const refusal = await Promise.race([once(holder.stdout, 'data').then(() => null), ended]);
  if (refusal !== null) {
    await rmdir(folder);
    throw new Unavailable(
      `A capped volume needs Linux, util-linux's unshare and user namespaces. ${refusal.trim()}`,
    );
  }

  const filler = join(folder, 'filler');
  function enter(program: string, args: string[]): Command {
    const namespaces = [`--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
    return ['nsenter', [...namespaces, program, ...args]];
  }
  const run = (...command: Command) => promisify(execFile)(...enter(...command), options);

  return {
    folder,
    enter,
    async fill() {
      // The count bounds the write, whatever the folder turns out to be on.
      const zeros = ['if=/dev/zero', `of=${filler}`, 'bs=1M', `count=${megabytes + 1}`];
      const outcome = await run('dd', zeros).then(() => 'dd met no limit', String);
      if (!outcome.includes('No space left')) throw new Error(`The volume is not full: ${outcome}`);
    },
    async free() {
      await run('rm', [filler]);
    },
    async remove() {
      holder.stdin.end();
      await ended;
      await rmdir(folder);
    },
  };
}

/** A need, for `describeWithNeeds`. */
export async function cappedVolumes(): Promise<void> {
  await (await mountVolume(1)).remove();
}

/** The command as it is, if there is no volume. */
export function on(volume: CappedVolume | undefined, ...command: Command): Command {
  return volume?.enter(...command) ?? command;
}
