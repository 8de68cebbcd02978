import { namesOf } from '@twinlake/contracts';
import { counted, formatCount } from '@twinlake/insight';
import type { Addition } from '../proposal/additions.js';
import type { Assessment } from '../proposal/assess.js';
import type { Gap } from '../proposal/gaps.js';
import { joinSections } from './layout.js';
import { codeBlock, codeSpan } from './markdown.js';

/** GitHub takes 65,536 characters. Bytes are never fewer, and a workflow may add a few lines. */
const COMMENT_BYTES = 60_000;
const GAP_BYTES = 15_000;
const LISTED = { renames: 20, moves: 5 };
/** For the line that counts what was left out. */
const RESERVE = 200;

const COLUMNS_ADVICE = 'Give the schemas. With dbt, build the models and run `dbt docs generate`.';

const ADVICE: Record<Gap['cause'], string | null> = {
  'no-columns': COLUMNS_ADVICE,
  'old-columns': COLUMNS_ADVICE,
  'source-columns': "Give the sources' schemas, in the base or in the proposal.",
  'base-columns': "Give the base's schemas, such as production's `catalog.json`.",
  'no-lineage': 'Add the event of the job that will write the table.',
  'not-built': null,
  disconnected: 'Set `dbt.namespace` or `namespaces` in the configuration, or give `--schema`.',
  rejected: null,
};

/** The lines of a comment. What could not be checked is never crowded out by findings. */
export function pullRequestComment(assessment: Assessment): string[] {
  const head = [[headline(assessment)], [scope(assessment)]];
  const tail = [...gapSections(assessment.unchecked), notes(assessment)];
  const room = COMMENT_BYTES - bytesOf(joinSections([...head, ...tail]));
  const shown = fitting(assessment.findings, findingLines, room - RESERVE);
  return joinSections([...head, ...shown, leftOut(assessment.findings, shown), ...tail]);
}

function headline({ findings, unchecked }: Assessment): string {
  const count =
    findings.length > 0 ? counted(findings.length, 'new duplicate') : 'no new duplicates';
  return `## Twinlake: ${count}${unchecked.length > 0 ? ' found, but the check is incomplete' : ''}`;
}

function scope({ tables }: Assessment): string {
  return `The proposal has ${counted(tables.proposed, 'table')} (${formatCount(tables.new)} new), and the base has ${formatCount(tables.base)}. No rows were read.`;
}

function findingLines(finding: Addition): string[] {
  const { confidence, relation, was, mapping } = finding;
  const names = namesOf(finding);
  const [table, keeper] = [codeSpan(names.table), codeSpan(names.keeper)];
  const would = confidence === 'suspected' ? 'may' : 'would';
  const title = {
    'new-copy': `New table ${table} ${would} duplicate ${keeper}`,
    // A table that its keeper is built from cannot simply go.
    displaced:
      finding.action === 'align'
        ? `New table ${keeper} ${would} repeat all of ${table}, from which it is built`
        : `New table ${keeper} ${would} make ${table} redundant`,
    changed: `After this change, ${table} ${would} duplicate ${keeper}`,
    raised: `More evidence that ${table} duplicates ${keeper}`,
  }[finding.change];
  const facts = [
    `Confidence: **${confidence}**${was ? `, up from ${was}` : ''}.`,
    ...(relation === 'unknown' ? [] : [`Relation: ${relation}.`]),
    `Keeper: ${keeper}.`,
  ];
  const renames = mapping
    .slice(0, LISTED.renames)
    .map((one) => `- ${codeSpan(one.column)} is ${codeSpan(one.keeperColumn)} (${one.source})`);
  const rest = mapping.length - renames.length;
  return joinSections([
    [`### ${title}`],
    [facts.join(' ')],
    codeBlock(finding.reasons.map((reason) => `- ${reason}`)),
    renames.length > 0 ? ['Columns that have another name in the keeper:'] : [],
    rest > 0 ? [...renames, `- and ${formatCount(rest)} more`] : renames,
  ]);
}

function gapSections(gaps: readonly Gap[]): string[][] {
  if (gaps.length === 0) return [];
  const lineOf = ({ table, reason }: Gap): string => (table ? `- ${table.name}: ` : '- ') + reason;
  // Each is measured as a block of its own, which is no less than its share of the one block.
  const shown = gaps.slice(0, fitting(gaps, (gap) => codeBlock([lineOf(gap)]), GAP_BYTES).length);
  return [
    ['### Not checked'],
    codeBlock(shown.map(lineOf)),
    leftOut(gaps, shown),
    [...new Set(gaps.flatMap(({ cause }) => ADVICE[cause] ?? []))].map((advice) => `- ${advice}`),
  ];
}

function notes({ moves, tables, notes: others }: Assessment): string[] {
  const moved = moves
    .slice(0, LISTED.moves)
    .map(
      ({ from, to, datasets }) =>
        `Read ${codeSpan(from)} as ${codeSpan(to)}, for ${counted(datasets, 'dataset')}.`,
    );
  const rest = moves.length - moved.length;
  const lines = [
    ...moved,
    ...(rest > 0 ? [`Did the same for ${counted(rest, 'more schema')}.`] : []),
    ...(tables.fromSql > 0 ? [`Columns read from SQL: ${counted(tables.fromSql, 'table')}.`] : []),
    ...others,
  ];
  return lines.length > 0 ? ['### Notes', '', ...lines.map((line) => `- ${line}`)] : [];
}

/** The lines of as many of the first items as fit. */
function fitting<Item>(
  items: readonly Item[],
  linesOf: (item: Item) => string[],
  bytes: number,
): string[][] {
  const sections: string[][] = [];
  let room = bytes;
  for (const item of items) {
    const lines = linesOf(item);
    room -= bytesOf(lines) + 1;
    if (room < 0) break;
    sections.push(lines);
  }
  return sections;
}

function leftOut(all: readonly unknown[], shown: readonly unknown[]): string[] {
  const rest = all.length - shown.length;
  return rest > 0 ? [`No room here for ${formatCount(rest)} more: \`--format json\` has all.`] : [];
}

function bytesOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}
