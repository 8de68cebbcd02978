import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inCache } from './checkout.js';
import { Unavailable } from './unavailable.js';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export const isRoot = () => process.getuid?.() === 0;

const pathFolders = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

export function javaProgram(): string {
  const home = process.env.JAVA_HOME;
  const folder = findOrInstall({
    name: 'Java 17 or later',
    folders: () => [...(home ? [join(home, 'bin')] : []), ...pathFolders()],
    suits: (bin) => javaVersion(join(bin, 'java')) >= 17,
    debian: 'default-jre-headless',
    conda: 'openjdk',
  });
  return join(folder, 'java');
}

/** The folder that holds `initdb` and `postgres`. */
export function postgresFolder(): string {
  return findOrInstall({
    name: "PostgreSQL's server",
    folders: () => [...debianPostgresFolders(), ...pathFolders()],
    suits: (bin) => existsSync(join(bin, 'initdb')) && existsSync(join(bin, 'postgres')),
    debian: 'postgresql',
    conda: 'postgresql',
  });
}

/** A program from conda-forge, whatever this machine has. */
export function condaProgram(conda: string, name: string): string {
  const suits = (bin: string) => existsSync(join(bin, name));
  return join(findOrInstall({ name, folders: () => [], suits, conda }), name);
}

/** Its flags change between releases, and Debian has none. */
export const seaweedProgram = () => condaProgram('seaweedfs=4.18', 'weed');

export const llamaServerProgram = () => condaProgram('llama.cpp=9222=cpu*', 'llama-server');

/** The conda environment that holds Trino, and the Java that it needs. */
export const trinoPrefix = () => join(condaProgram('trino-server=434', 'trino-server'), '../..');

/** Debian's build, since conda-forge has none and Playwright's own comes from another host. */
export function chromiumProgram(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folder = findOrInstall({
    name: 'Chromium (or the browser that CHROMIUM names)',
    folders: pathFolders,
    suits: (bin) => existsSync(join(bin, 'chromium')),
    debian: 'chromium',
  });
  return join(folder, 'chromium');
}

function javaVersion(program: string): number {
  if (!existsSync(program)) return 0;
  const { stderr } = spawnSync(program, ['-version'], { encoding: 'utf8' });
  return Number(/version "(\d+)/.exec(stderr)?.[1] ?? 0);
}

function debianPostgresFolders(): string[] {
  if (!existsSync(DEBIAN_POSTGRES)) return [];
  const newestFirst = readdirSync(DEBIAN_POSTGRES).sort((a, b) => Number(b) - Number(a));
  return newestFirst.map((version) => join(DEBIAN_POSTGRES, version, 'bin'));
}

interface Program {
  name: string;
  folders: () => string[];
  suits: (folder: string) => boolean;
  debian?: string;
  conda?: string;
}

/** Only in CI is anything installed outside the checkout. */
function findOrInstall({ name, folders, suits, debian, conda }: Program): string {
  const prefix = inCache('conda', conda?.replace(/=.*/, '') ?? name);
  const create = ['micromamba', 'create', '-y', '-p', prefix, '--override-channels'];
  const installers = conda ? [[...create, '-c', 'conda-forge', conda]] : [];
  if (debian && isRoot() && process.env.CI === 'true') {
    installers.unshift(['apt-get', 'update'], ['apt-get', 'install', '-y', debian]);
  }
  for (;;) {
    const found = [...folders(), join(prefix, 'bin')].find(suits);
    if (found) return found;
    const [installer, ...args] = installers.shift() ?? [];
    if (!installer) break;
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    spawnSync(installer, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  const ways = [
    debian && `put it on PATH (Debian: apt install ${debian})`,
    conda && 'install micromamba, which is then used to fetch it',
  ];
  throw new Unavailable(`${name} was not found: ${ways.filter(Boolean).join(', or ')}.`);
}
