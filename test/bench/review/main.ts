// The method is described in docs/review.md.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import type { Finding } from '@twinlake/contracts';
import type { ReviewReport } from '../../../apps/cli/src/review-report.js';
import { percent } from '../accuracy/funnel.js';
import { generateLake, pathOf } from '../accuracy/generated-lake.js';
import { Truth, type TruePair } from '../accuracy/score.js';
import { MODELS, serveModel } from './local-model.js';

const { pairs, model: size } = parseArgs({
  options: { pairs: { type: 'string', default: '40' }, model: { type: 'string', default: '135M' } },
}).values;
const model = MODELS[size.toUpperCase()];
if (!model || !/^[1-9]\d{0,4}$/.test(pairs)) {
  console.error('--pairs takes a whole number from 1, and --model takes 135M or 360M');
  process.exit(2);
}

const lake = await generateLake('accuracy', ['2', 'held-out'], 'truth.py');
const compared: TruePair[] = JSON.parse(readFileSync(join(lake.folder, 'truth.json'), 'utf8'));
const truth = new Truth(compared.filter(({ mappings }) => mappings?.length));
const holds = ({ table, keeper }: Finding) =>
  truth.holds({ contained: pathOf(lake, table), container: pathOf(lake, keeper) });

/** Scans the events alone, with an empty cache. The budget bounds the sample. */
async function scanWithReview(url: string, name: string) {
  const folder = mkdtempSync(join(tmpdir(), 'twinlake-review-'));
  const config = join(folder, 'twinlake.yaml');
  const review = {
    provider: 'openai',
    url,
    model: name,
    answerTokens: 200,
    timeout: '5m',
    concurrency: 1,
    budget: { requestsPerDay: pairs, tokensPerDay: 1e8 },
    cache: folder,
  };
  const usual = readFileSync('test/bench/accuracy/twinlake.yaml', 'utf8');
  writeFileSync(config, `${usual}\nreview: ${JSON.stringify(review)}\n`);
  const args = ['scan', lake.events, '--config', config, '--review', '--format', 'json'];
  const scanning = promisify(execFile)(process.execPath, ['dist/twinlake.js', ...args], {
    maxBuffer: Infinity,
  });
  scanning.child.stderr?.pipe(process.stderr);
  try {
    const report: { findings: Finding[]; reviews: ReviewReport } = JSON.parse(
      (await scanning).stdout,
    );
    return report;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const server = await serveModel(model);
const start = performance.now();
const { findings, reviews } = await scanWithReview(server.url, model.name).finally(() =>
  server.stop(),
);
const seconds = Math.round((performance.now() - start) / 1000);

const reviewed = [...findings, ...reviews.hidden].filter(({ review }) => review);
const count = (verdict: string, isTrue: boolean) =>
  reviewed.filter((finding) => finding.review?.verdict === verdict && holds(finding) === isTrue)
    .length;
const share = (part: number) => `${part} of ${reviewed.length}, ${percent(part, reviewed.length)}`;

for (const finding of reviewed) {
  const { table, keeper, review } = finding;
  const names = [table, keeper].map(({ name }) => name.split('/').at(-1)).join(' in ');
  console.log(`${holds(finding)}, ${review?.verdict}: ${names}: ${review?.reason}`);
}
const suspected = reviewed.length + reviews.unfinished;
console.log(`\n${model.name} on ${reviewed.length} of ${suspected} suspected findings`);
console.table(
  Object.fromEntries(
    Object.keys(reviews.verdicts).map((verdict) => [
      verdict,
      { 'true pairs': count(verdict, true), 'false pairs': count(verdict, false) },
    ]),
  ),
);
console.log(`Agreement: ${share(count('same', true) + count('different', false))}`);
console.log(`"same" for every pair would give: ${share(reviewed.filter(holds).length)}`);
const invalid = reviews.failures.filter(({ cause }) => cause === 'invalid').length;
console.log(`Invalid answers: ${invalid}. Other failures: ${reviews.failures.length - invalid}`);
console.log(`${reviews.tokens} tokens, ${seconds} s`);

// Agreement has no target. A run in which the model was never heard has measured nothing.
if (reviews.tokens === 0) process.exitCode = 1;
