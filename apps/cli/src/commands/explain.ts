import { compareRefs, type Explanation, type TableRef } from '@twinlake/contracts';
import type { Engine } from '@twinlake/engine';
import { counted } from '@twinlake/insight';
import type { Command } from 'commander';
import { CommandError } from '../exit.js';
import { readLake } from '../load-lake.js';
import {
  addCommand,
  choice,
  examples,
  inputsArgument,
  reviewOption,
  verifyOption,
} from '../options.js';
import { requiredReview, settingsFrom, type SettingsOptions } from '../settings.js';
import { explanationSection } from '../report/explanation-section.js';
import { fullName, joinSections } from '../report/layout.js';
import { hiddenByReviewSection, reviewsSection } from '../report/reviews-section.js';
import type { ReviewReport } from '../review-report.js';
import { print, printJson } from '../terminal/output.js';

const FORMATS = ['table', 'json'] as const;
const LISTED_CANDIDATES = 20;

interface ExplainOptions extends SettingsOptions {
  table: string[];
  verify?: boolean;
  review?: boolean;
  format: (typeof FORMATS)[number];
}

export function addExplain(program: Command): void {
  addCommand(program, 'explain', "Show each stage's verdict on two tables, and why")
    .addArgument(inputsArgument())
    .requiredOption(
      '--table <name>',
      'give it twice: a name, namespace/name, an alias, or the last dotted parts of a name',
      (name: string, earlier: string[] | undefined) => [...(earlier ?? []), name],
    )
    .addOption(verifyOption())
    .addOption(reviewOption())
    .addOption(choice('--format <format>', 'how to print the verdicts', FORMATS).default('table'))
    .addHelpText(
      'after',
      examples(
        'explain events.jsonl --table payments_copy --table payments',
        'explain events.jsonl --table hive://lake/sales.orders --table orders_v2 --format json',
      ),
    )
    .action(explain);
}

async function explain(inputs: string[], options: ExplainOptions): Promise<void> {
  const [first, second, ...extra] = options.table;
  if (first === undefined || second === undefined || extra.length > 0) {
    throw new CommandError('give --table exactly twice, once for each table of the pair');
  }
  const settings = await settingsFrom(options);
  const model = options.review ? requiredReview(settings) : null;
  const { engine } = await readLake(inputs, settings, { review: options.review });
  const a = resolve(engine, first);
  const b = resolve(engine, second);
  if (compareRefs(a, b) === 0) {
    throw new CommandError(
      `both names are of one table, ${fullName(a)}, which is never its own duplicate`,
    );
  }

  if (options.verify) {
    const { verifyPair } = await import('../verify-lake.js');
    await verifyPair(engine, [a, b], inputs, settings);
  }

  let reviews: ReviewReport | undefined;
  if (model) {
    const { reviewPair } = await import('../review-lake.js');
    reviews = await reviewPair(engine, [a, b], model);
  }

  const explanations = [engine.explain(a, b), engine.explain(b, a)];
  explanations.sort((one, other) => stagesPassed(other) - stagesPassed(one));
  if (options.format === 'json') {
    await printJson({ explanations, reviews });
    return;
  }
  const reviewed = reviews ? [reviewsSection(reviews), hiddenByReviewSection(reviews.hidden)] : [];
  await print(joinSections([...explanations.map(explanationSection), ...reviewed]));
}

/** Being the finding is one step beyond passing every stage. */
function stagesPassed({ verdicts, finding, container }: Explanation): number {
  const firstFailure = verdicts.findIndex(({ pass }) => !pass);
  if (firstFailure >= 0) return firstFailure;
  const isFinding = finding !== null && compareRefs(finding.keeper, container) === 0;
  return verdicts.length + (isFinding ? 1 : 0);
}

function resolve(engine: Engine, text: string): TableRef {
  const matches = engine.search(text);
  if (matches.length > 1) {
    throw new CommandError(
      `"${text}" names ${matches.length} tables. Give one of these:`,
      list(matches),
    );
  }
  if (matches[0]) return matches[0];

  const similar = similarTables(engine, text);
  const hint = similar.length > 0 ? 'These are similar:' : '`twinlake tables` lists them all.';
  throw new CommandError(`no table is named "${text}". ${hint}`, list(similar));
}

/** Tables whose names hold the longest start of the text's last part, down to half of it. */
function similarTables(engine: Engine, text: string): TableRef[] {
  const lastPart = text.toLowerCase().split(/[./]/).at(-1) ?? '';
  const tables = Array.from(engine.tables(), ({ namespace, name }) => ({ namespace, name }));
  for (let length = lastPart.length; length > 0 && length >= lastPart.length / 2; length--) {
    const start = lastPart.slice(0, length);
    const similar = tables.filter(({ name }) => name.toLowerCase().includes(start));
    if (similar.length > 0) return similar;
  }
  return [];
}

function list(tables: readonly TableRef[]): string[] {
  const names = tables.slice(0, LISTED_CANDIDATES).map(fullName);
  const rest = tables.length - names.length;
  return rest > 0 ? [...names, `and ${counted(rest, 'other')}`] : names;
}
