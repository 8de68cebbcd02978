// Bundles the benchmark named by the first argument, with the workspace's sources that it calls.
import { build } from 'esbuild';

const bench = process.argv[2];
await build({
  entryPoints: [`test/bench/${bench}/main.ts`],
  outfile: `node_modules/.cache/bench-${bench}.mjs`,
  bundle: true,
  format: 'esm',
  platform: 'node',
  logLevel: 'warning',
  plugins: [
    {
      name: 'third-party-stays-external',
      setup(bundler) {
        bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
          kind === 'entry-point' || path.startsWith('@twinlake/') ? undefined : { external: true },
        );
      },
    },
  ],
});
