import { counted, formatCount } from '@twinlake/insight';
import type { Outcome } from '@twinlake/promote';

const SKIPPED_SHOWN = 5;

export function promotionSection(table: string, outcome: Outcome): string[] {
  const { files, rows, inserted, updated, created, addedColumns, uncast, setAside } = outcome;
  if (files === 0) return [`${table}: no file is dated in that range, so nothing changed.`];
  const lines = [
    `${table}${created ? ' (created)' : ''}: ${formatCount(inserted)} inserted and ${formatCount(updated)} updated, ` +
      `from ${counted(rows, 'row')} in ${counted(files, 'file')}.`,
    addedColumns.length > 0 && `  New columns: ${addedColumns.join(', ')}`,
    ...uncast.map(
      ({ column, type, values }) =>
        `  ${column}: ${counted(values, 'value')} could not be cast to ${type}, and became NULL`,
    ),
    setAside &&
      `  Set aside in ${setAside.folder}: ${counted(outcome.malformed, 'malformed line')}, ` +
        `and ${counted(outcome.withoutKey, 'row')} without a key`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

export function promotionWarnings({ skipped, setAside }: Outcome): string[] {
  const rest = skipped.length - SKIPPED_SHOWN;
  return [
    ...skipped
      .slice(0, SKIPPED_SHOWN)
      .map((path) => `${path}: skipped, as it has no date in its path or is not JSON`),
    ...(rest > 0 ? [`${counted(rest, 'more file')} skipped.`] : []),
    ...(setAside?.first.map(({ file, line, cause }) => `${file}:${line}: ${cause}`) ?? []),
  ];
}
