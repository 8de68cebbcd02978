import { Readers } from './readers.js';
import type { Table } from './table.js';
import { writersOf } from './writers.js';

/**
 * A table's readers. While it is leaving, they include the jobs that still ask for a name that it has
 * given up: a quarantine is there to find them.
 */
export function readersOf(table: Table, since: number): Readers {
  if (!table.profile?.history.isLeaving) return table.readers;
  const vacant = table.spans.flatMap((span) => {
    const last = span.name.spans.at(-1);
    return last && span === span.name.spans.at(-2) && isVacancy(last.table) ? last : [];
  });
  const readers = new Readers();
  readers.recount([...table.spans, ...vacant], since);
  return readers;
}

/** The leaving tables that had one of this table's names just before it. */
export function leaversBefore(table: Table): Table[] {
  const leavers: Table[] = [];
  for (const { name } of table.spans) {
    const before = name.spans.at(-2)?.table;
    if (before?.profile?.history.isLeaving) leavers.push(before);
  }
  return leavers;
}

/** Nothing shows that a table or a view has taken the name. */
function isVacancy(table: Table): boolean {
  const { schemaOrigin, type } = table.profile ?? {};
  return schemaOrigin === null && type === 'table' && writersOf(table, 0).length === 0;
}
