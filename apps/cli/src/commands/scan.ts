import { type Confidence, CONFIDENCES, meets, type Finding } from '@twinlake/contracts';
import { counted, surveyOf } from '@twinlake/insight';
import type { Command } from 'commander';
import { CommandError, EXIT } from '../exit.js';
import { loadLake } from '../load-lake.js';
import {
  addCommand,
  choice,
  examples,
  inputsArgument,
  limitOption,
  reviewOption,
  verifyOption,
} from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { checksSection } from '../report/checks-section.js';
import { coverageSection } from '../report/coverage-section.js';
import { exceptionsSection } from '../report/decision-section.js';
import { findingsSection } from '../report/findings-section.js';
import { funnelSection } from '../report/funnel-section.js';
import { joinSections } from '../report/layout.js';
import { hiddenByReviewSection, reviewsSection } from '../report/reviews-section.js';
import { print, printJson, warn, writePieces } from '../terminal/output.js';

const FORMATS = ['table', 'json', 'csv', 'html'] as const;

interface ScanOptions extends SettingsOptions {
  format: (typeof FORMATS)[number];
  failOn?: Confidence;
  limit: number;
  verify?: boolean;
  review?: boolean;
}

export function addScan(program: Command): void {
  addCommand(program, 'scan', 'Report duplicate tables, best first')
    .addArgument(inputsArgument())
    .addOption(verifyOption())
    .addOption(reviewOption())
    .addOption(
      choice(
        '--format <format>',
        'json and csv hold every finding; html is one page to pass around',
        FORMATS,
      ).default('table'),
    )
    .addOption(
      choice(
        '--fail-on <confidence>',
        'exit 1 on a finding of this confidence or higher',
        CONFIDENCES,
      ),
    )
    .addOption(limitOption())
    .addHelpText(
      'after',
      examples(
        'scan events.jsonl.gz',
        'scan events.jsonl s3://lake/silver --verify',
        'scan events.jsonl --config twinlake.yaml --review',
        'scan target/ --fail-on suspected',
        'scan events/*.jsonl --config twinlake.yaml --format csv > findings.csv',
        'scan events.jsonl --format html > report.html',
      ),
    )
    .action(scan);
}

async function scan(inputs: string[], options: ScanOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const { engine, rejected, checks, reviews } = await loadLake(inputs, settings, options);
  const findings = engine.findings();
  const hidden = reviews?.hidden ?? [];
  const excepted = engine.decided().filter(({ resolution }) => resolution !== 'reviewed');

  if (options.format === 'json') {
    const coverage = engine.coverage();
    await printJson({
      funnel: engine.funnel(),
      coverage,
      checks,
      reviews,
      findings,
      excepted,
      rejected,
    });
  } else if (options.format === 'csv') {
    const { findingsCsv } = await import('../report/findings-csv.js');
    await writePieces(process.stdout, [findingsCsv(findings)]);
    warn(...hiddenByReviewSection(hidden));
  } else if (options.format === 'html') {
    const { htmlReport } = await import('@twinlake/panels/report');
    const report = htmlReport({
      survey: surveyOf(engine, settings),
      findings,
      hidden: [...excepted, ...hidden],
      rejected: rejected.length,
      compare: (finding) => engine.explorer.comparison(finding, []),
    });
    await writePieces(process.stdout, [report]);
  } else {
    const sections = [
      funnelSection(engine.funnel(), settings),
      coverageSection(engine.coverage()),
      checks ? checksSection(checks) : [],
      reviews ? reviewsSection(reviews) : [],
      findingsSection(findings, options.limit),
      hiddenByReviewSection(hidden),
      exceptionsSection(excepted),
    ];
    await print(joinSections(sections));
  }

  if (options.failOn) failOn(options.failOn, findings);
}

function failOn(lowest: Confidence, findings: readonly Finding[]): void {
  const count = findings.filter((finding) => meets(finding, lowest)).length;
  if (count === 0) return;
  throw new CommandError(`${counted(count, 'finding')} met --fail-on ${lowest}`, [], EXIT.findings);
}
