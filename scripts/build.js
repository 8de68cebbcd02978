// Bundles the workspace into dist/. Each dynamic import becomes its own chunk, so that `scan` never
// loads the server. Third-party packages stay outside, except those of BUNDLED.
import { execFileSync } from 'node:child_process';
import { chmod, cp, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { build as buildPages } from 'vite';
import { buildTypes } from './build-types.js';

/**
 * Loading zod's many files would add a tenth of a second to every command. Of the others, the HTML
 * report needs a small part, which spares users the installing of the rest.
 */
const BUNDLED = ['zod', 'react', 'react-dom', '@dagrejs/dagre'];

const isBundled = (path) =>
  path.startsWith('@twinlake/') || BUNDLED.some((name) => `${path}/`.startsWith(`${name}/`));

execFileSync(process.execPath, ['scripts/generate-prisma.js'], { stdio: 'inherit' });
await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: { twinlake: 'apps/cli/src/main.ts', client: 'apps/client/src/index.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  jsx: 'automatic',
  loader: { '.css': 'text', '.py': 'text' },
  define: { 'process.env.NODE_ENV': '"production"' },
  logLevel: 'warning',
  plugins: [
    {
      name: 'third-party-stays-external',
      setup(bundler) {
        bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
          kind === 'entry-point' || isBundled(path) ? undefined : { external: true },
        );
      },
    },
  ],
});
await buildTypes('apps/client/src/index.ts', 'dist/types');
await cp('libs/store/migrations', 'dist/migrations', { recursive: true });
for (const name of BUNDLED) {
  await cp(`node_modules/${name}/LICENSE`, `dist/LICENSE.${basename(name)}`);
}
// Vite would otherwise follow the caller's NODE_ENV, and ship React's development build.
process.env.NODE_ENV = 'production';
await buildPages({ root: 'apps/console' });
await chmod('dist/twinlake.js', 0o755);
