// Leaves in node_modules only what the built program loads. It is for the image, and not for a checkout.
import { execFileSync } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';

const manifest = JSON.parse(await readFile('package.json', 'utf8'));
const { name, version, license, type, dependencies } = manifest;
await writeFile('package.json', JSON.stringify({ name, version, license, type, dependencies }));

// `--omit=dev` would keep the Prisma CLI and TypeScript, since Prisma's client names them as optional
// peers. Every peer that is needed is one of the dependencies. The versions stay those of the lock file.
execFileSync(
  'npm',
  ['prune', '--legacy-peer-deps', '--ignore-scripts', '--no-audit', '--no-fund'],
  {
    stdio: 'inherit',
  },
);
// The workspace's own packages are in the bundle.
await rm('node_modules/@twinlake', { recursive: true, force: true });
