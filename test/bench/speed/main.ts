// The method is described in docs/performance.md.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { serversNeeds } from '../../infra/servers.js';
import { whatIsMissing } from '../../infra/unavailable.js';
import { benchIndex } from './index-build.js';
import { benchIngest } from './ingest-rate.js';
import { benchLatency } from './latency.js';
import { benchNewEdge } from './new-edge.js';
import { benchRestart } from './restart.js';
import { benchRoutes } from './routes.js';
import { benchGrowth, benchScan } from './scan.js';
import { benchSchemaChange } from './schema-change.js';
import { benchShapes } from './shapes.js';
import { lineOf, type Bench, type Target } from './target.js';

const PARTS: Record<string, (bench: Bench) => Promise<Target[]>> = {
  scan: benchScan,
  growth: benchGrowth,
  index: benchIndex,
  'schema-change': benchSchemaChange,
  edge: benchNewEdge,
  ingest: benchIngest,
  latency: benchLatency,
  restart: benchRestart,
  shapes: benchShapes,
  routes: benchRoutes,
};
const PART_OPTIONS = ['--max-old-space-size=12000', '--expose-gc'];
const ONLY_BY_NAME = ['shapes', 'routes'];
const WITHOUT_SERVERS = ['scan', 'growth', 'index', 'edge'];

function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

/** Each part has a process of its own, so that none works in another's heap. */
async function run(part: string, bench: Bench): Promise<Target[]> {
  const missing = WITHOUT_SERVERS.includes(part) ? null : await whatIsMissing(...serversNeeds());
  if (missing !== null) return [{ work: part, figure: missing, goal: 'is run', isMet: false }];
  const child = fork(fileURLToPath(import.meta.url), { execArgv: PART_OPTIONS });
  let targets = [{ work: part, figure: 'it failed', goal: 'is run', isMet: false }];
  child.on('message', (measured: Target[]) => (targets = measured));
  child.send({ part, bench });
  await once(child, 'close');
  return targets;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { scale: { type: 'string', default: '1' } },
  });
  const scale = Number(values.scale);
  if (!(scale >= 0.01)) refuse('--scale takes a number of at least 0.01');
  const all = Object.keys(PARTS);
  if (positionals.some((part) => !all.includes(part))) refuse(`The parts are ${all.join(', ')}`);
  const usual = all.filter((part) => !ONLY_BY_NAME.includes(part));

  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const folder = mkdtempSync(join(tmpdir(), 'twinlake-bench-'));
  const targets: Target[] = [];
  try {
    for (const part of positionals.length > 0 ? positionals : usual) {
      targets.push(...(await run(part, { folder, scale })));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(['', ...targets.map(lineOf)].join('\n'));
  process.exitCode = targets.every(({ isMet }) => isMet) ? 0 : 1;
}

if (process.send) {
  const [{ part, bench }] = await once(process, 'message');
  process.send(await PARTS[part](bench), () => process.exit());
} else {
  await main();
}
