import { execFileSync } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { KUBERNETES_NEEDS } from '../infra/kubernetes.js';
import { prometheusProgram } from '../infra/prometheus.js';
import { scratchFolder } from '../support/cli.js';
import { describeWithCluster, describeWithNeeds } from '../support/cluster.js';
import { composeProgram, composeSuite } from './compose-suite.js';
import { helmProgram } from './helm.js';
import { imageBuilder, type Image } from './image.js';
import { releaseSuite } from './release-suite.js';

const scratch = scratchFolder();

// The suites share one file, since the image takes minutes to build.
describeWithNeeds(
  'the image',
  [helmProgram, composeProgram, prometheusProgram, ...KUBERNETES_NEEDS],
  () => {
    let builder: (target: string) => Promise<Image>;
    const build = (target: string) => builder(target);
    beforeAll(async () => {
      builder = await imageBuilder(scratch.path);
      await build('twinlake');
    });

    it('has no root user, no source and nothing that only development needs', async () => {
      const { root, user } = await build('twinlake');
      expect(user).toBe('1000:1000');
      expect(await readdir(join(root, 'app'))).toEqual([
        'LICENSE',
        'bin',
        'dist',
        'node_modules',
        'package.json',
      ]);
      const packages = await readdir(join(root, 'app/node_modules'));
      expect(packages).toContain('kafkajs');
      expect(
        packages.filter((name) =>
          /^(prisma|typescript|vite|vitest|nx|eslint|esbuild|react|@twinlake)$/.test(name),
        ),
      ).toEqual([]);
      console.log(
        execFileSync('du', ['-shm', join(root, 'app')], { encoding: 'utf8' }).replace(
          /\s.*/s,
          ' MiB in /app',
        ),
      );
    });

    describeWithCluster('in a Helm release', (cluster) => releaseSuite(build, cluster));
    describeWithCluster('under Compose', (cluster) => composeSuite(build, cluster));
  },
);
