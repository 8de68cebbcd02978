import { readFile } from 'node:fs/promises';
import { build, type Plugin } from 'esbuild';

const PRODUCT_SOURCE = /\/libs\/[^/]+\/src\/.*\.ts$/;

/** Shows `noteCaught` whatever the product catches, so that no catch-all can hide a fault. */
const reportCatches: Plugin = {
  name: 'report-catches',
  setup(bundler) {
    bundler.onLoad({ filter: PRODUCT_SOURCE }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8'))
        .replaceAll('} catch {', '} catch (unnamed) {')
        .replace(/\} catch \((\w+)\) \{/g, '$& globalThis.noteCaught?.($1);')
        // A schema has a `catch` too, but no `then`.
        .replace(/\)\s*\.catch\((?=\(|[a-z]\w*[A-Z])/g, ').catch(globalThis.noteRejected).catch('),
    }));
  },
};

const externalPackages: Plugin = {
  name: 'external-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      path.startsWith('@twinlake/') ? undefined : { external: true },
    );
  },
};

/** Packages stay outside the bundle, so a stack trace tells our code from theirs. */
export async function bundle(entry: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    logLevel: 'error',
    plugins: [reportCatches, externalPackages],
  });
}
