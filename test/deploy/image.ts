import { execFile } from 'node:child_process';
import { chmod, copyFile, mkdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { promisify } from 'node:util';
import picomatch from 'picomatch';
import { inCheckout } from '../infra/checkout.js';

const run = (program: string, args: string[], options = {}) =>
  promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options });

/** A stage of the Dockerfile, carried out in a folder that stands for its root. */
export interface Image {
  root: string;
  workdir: string;
  env: Record<string, string>;
  user: string | null;
  entrypoint: string[];
}

/** Builds targets of deploy/Dockerfile with this machine's Node for the base image, and its Java for apt's. */
export async function imageBuilder(folder: string) {
  await chmod(folder, 0o755);
  const context = await copyContext(join(folder, 'context'));
  const dockerfile = await readFile(inCheckout('deploy/Dockerfile'), 'utf8');
  const stages = new Map(
    dockerfile
      .split(/^FROM /m)
      .slice(1)
      .map((stage) => {
        const [head, ...steps] = stage.split('\n').filter((line) => /^[^#\s]/.test(line));
        const [base, , name] = head.split(' ');
        return [name, { base, steps }];
      }),
  );
  const built = new Map<string, Image>();

  async function build(target: string): Promise<Image> {
    if (built.has(target)) return built.get(target);
    const { base, steps } = stages.get(target);
    const root = join(folder, target);
    const parent = stages.has(base) ? await build(base) : null;
    const env = { PATH: '/usr/local/bin:/usr/bin:/bin' };
    const image: Image = {
      workdir: '/',
      env,
      user: null,
      entrypoint: [],
      ...structuredClone(parent),
      root,
    };
    if (parent) await run('cp', ['-al', parent.root, root]);
    else await copy(process.execPath, join(root, 'usr/local/bin/node'));
    for (const step of steps) await carryOut(image, step);
    built.set(target, image);
    return image;
  }

  async function carryOut(image: Image, step: string) {
    const [verb, ...words] = step.split(' ');
    const inside = (path: string) => join(image.root, posix.resolve(image.workdir, path));
    if (verb === 'WORKDIR') await mkdir(inside((image.workdir = words[0])), { recursive: true });
    else if (verb === 'USER') image.user = words[0];
    else if (verb === 'ENTRYPOINT') image.entrypoint = JSON.parse(words.join(' '));
    else if (verb === 'ENV') {
      for (const [name, value] of words.map((word) => word.split('='))) {
        image.env[name] = value.replace(/\$\{(\w+)\}/g, (_, other) => image.env[other]);
      }
    } else if (verb === 'COPY') {
      const from = words[0].startsWith('--from=')
        ? (await build(words.shift().slice(7))).root
        : context;
      const to = words.pop();
      for (const source of words) {
        await copy(join(from, source), inside(to.endsWith('/') ? to + basename(source) : to));
      }
    } else if (verb === 'RUN') {
      const env = { ...process.env, NODE_ENV: undefined };
      if (words[0] !== 'apt-get')
        await run('sh', ['-c', words.join(' ')], { cwd: inside('.'), env });
    } else if (verb !== 'EXPOSE' && verb !== 'CMD') throw new Error(`No test carries out: ${step}`);
  }
  return build;
}

async function copy(source: string, target: string) {
  const isFolder = (await stat(source)).isDirectory();
  await mkdir(isFolder ? target : dirname(target), { recursive: true });
  await run('cp', ['-a', isFolder ? `${source}/.` : source, target]);
}

/** What a clean checkout has, less what .dockerignore names. */
async function copyContext(context: string) {
  const patterns = (await readFile(inCheckout('.dockerignore'), 'utf8')).trim().split('\n');
  const isIgnored = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
  const { stdout } = await run('git', [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const file of stdout.split('\0').filter((path) => path && !isIgnored(path))) {
    await mkdir(dirname(join(context, file)), { recursive: true });
    await copyFile(inCheckout(file), join(context, file));
  }
  return context;
}
