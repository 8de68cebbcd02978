import { DEFAULT_PRICES, DEFAULT_REMOVAL } from '@twinlake/contracts';
import type { Containment, ProvedTable } from '@twinlake/contracts';
import { DEFAULT_ASSUMPTIONS, planRetention, type Assumptions } from '../index.js';

const NO_JOBS = { count: 0, jobs: [] };

export function aTable(
  name: string,
  gigabytes = 100,
  { compute = 0, ...more }: Partial<ProvedTable> & { compute?: number } = {},
): ProvedTable {
  const storage = (gigabytes / 1000) * DEFAULT_PRICES.storagePerTerabyteMonth;
  return {
    ref: { namespace: 'hive://lake', name },
    bytes: gigabytes * 1e9,
    tags: {},
    cost: { currency: 'USD', monthly: storage + compute, storage, compute },
    readers: NO_JOBS,
    writers: NO_JOBS,
    borrowers: 0,
    feedsOthers: false,
    isOverwritten: false,
    expiry: null,
    ...more,
  };
}

export function within(
  table: ProvedTable,
  container: ProvedTable,
  more: Partial<Containment> = {},
): Containment {
  return {
    table,
    container,
    relation: 'projection',
    checkedAt: '2026-01-01T00:00:00.000Z',
    sql: null,
    mapping: [],
    containerIs: 'sibling',
    isFilterInSql: false,
    isFedApart: false,
    isContainerNewer: false,
    isReversed: false,
    keptBecause: null,
    ...more,
  };
}

export function planOf(proofs: Containment[], assumed: Partial<Assumptions> = {}, millis = 60_000) {
  return planRetention(proofs, {
    assumptions: { ...DEFAULT_ASSUMPTIONS, ...assumed },
    prices: DEFAULT_PRICES,
    protectedTags: DEFAULT_REMOVAL.protectedTags,
    solverMillis: millis,
  });
}
