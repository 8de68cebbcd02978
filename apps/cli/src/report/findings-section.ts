import type { Finding } from '@twinlake/contracts';
import { ACTION_MEANINGS, counted, formatBytes, formatMoney } from '@twinlake/insight';
import { indent, joinSections } from './layout.js';

type Group = [Finding, ...Finding[]];

/** Keeps one keeper with thousands of copies from pushing the others off the screen. */
const FINDINGS_PER_KEEPER = 10;

const NOT_PROOF = [
  'A suspected finding is not proof: it rests on column names and lineage, and no rows have confirmed it.',
  'Do not delete anything on a suspected finding.',
];

const REPEAT =
  'With --format json or csv, each checked finding has the SQL that repeats its check.';

/** Takes findings best first, and shows those of the best `limit` keepers. */
export function findingsSection(findings: readonly Finding[], limit: number): string[] {
  if (findings.length === 0) return ['Findings: none'];
  const groups = groupByKeeper(findings);
  const shown = groups.slice(0, limit);
  const perKeeper = limit === Infinity ? Infinity : FINDINGS_PER_KEEPER;
  return joinSections([
    [
      `Findings: ${counted(findings.length, 'table')} under ${counted(groups.length, 'keeper')}, best first`,
    ],
    ...shown.map((group, index) => keeperLines(group, index + 1, perKeeper)),
    omissionLines(groups.slice(limit)),
    actionLines(findings),
    findings.some(({ confidence }) => confidence === 'suspected') ? NOT_PROOF : [],
    findings.some(({ check }) => check?.sql) ? [REPEAT] : [],
  ]);
}

function groupByKeeper(findings: readonly Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.keeper.namespace, finding.keeper.name]);
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()];
}

function keeperLines(group: Group, rank: number, perKeeper: number): string[] {
  const [{ keeper, keeperProfile }] = group;
  const lines = [profileLine(keeperProfile)];
  for (const finding of group.slice(0, perKeeper)) lines.push('', ...findingLines(finding));
  if (group.length > perKeeper) {
    const rest = counted(group.length - perKeeper, 'more table');
    lines.push('', `${rest} under this keeper: add --limit all.`);
  }
  return [`${rank}. Keeper ${keeper.name} (${keeper.namespace})`, ...indent(lines, 3)];
}

function findingLines(finding: Finding): string[] {
  const { table, keeper, confidence, relation, action, score, saving, reasons } = finding;
  const summary = [
    relation === 'unknown' ? confidence : `${confidence}, ${relation}`,
    `action: ${action}`,
    `score ${score}`,
    ...(saving ? [`costs ${formatMoney(saving.monthly, saving.currency)} a month`] : []),
  ];
  const place = table.namespace === keeper.namespace ? '' : ` (${table.namespace})`;
  return [
    `> ${table.name}${place}`,
    ...indent([
      summary.join(' | '),
      profileLine(finding),
      ...reasons.map((reason) => `- ${reason}`),
    ]),
  ];
}

function profileLine({ owners, columns, rows, bytes }: Finding['keeperProfile']): string {
  const size = [counted(columns, 'column')];
  if (rows !== null) size.push(counted(rows, 'row'));
  if (bytes !== null) size.push(formatBytes(bytes));
  if (rows === null && bytes === null) size.push('size unknown');
  return `${size.join(', ')} | owners: ${owners.join(', ') || 'unknown'}`;
}

function omissionLines(omitted: readonly Group[]): string[] {
  if (omitted.length === 0) return [];
  const findings = counted(omitted.flat().length, 'finding');
  const keepers = counted(omitted.length, 'more keeper');
  return [`Not shown: ${keepers} with ${findings}. Add --limit all, or use --format json or csv.`];
}

function actionLines(findings: readonly Finding[]): string[] {
  const advised = new Set<string>(findings.map(({ action }) => action));
  const meanings = Object.entries(ACTION_MEANINGS).filter(([action]) => advised.has(action));
  return ['Actions', ...indent(meanings.map(([action, meaning]) => action.padEnd(9) + meaning))];
}
