import { compareRefs, type TableRef } from '@twinlake/contracts';
import type {
  Comparison,
  Graph,
  PairExplanation,
  ShownPair,
  TableList,
  TablePage,
} from '@twinlake/contracts/console';
import { plain } from '../findings/describe.js';
import type { Lake } from '../lake.js';
import { explain } from '../queries/explain.js';
import { readersOf } from '../tables/stranded.js';
import type { FindingOf } from './drawing.js';
import { neighbourhood } from './neighbourhood.js';
import { pairGraph } from './pair-graph.js';
import { entryOf, isKnown, openId, shapeOf, someOf, type KnownTable } from './shape.js';
import { TableIndex } from './table-index.js';
import { liveNeighbours, tablePage } from './table-page.js';

/** Parts of the lake, each small enough for a page. An answer is null if a table is not live. */
export class Explorer {
  /** Rises with every `settle`. */
  revision = 0;
  readonly index: TableIndex;

  constructor(
    private readonly lake: Lake,
    private readonly findingOf: FindingOf,
  ) {
    this.index = new TableIndex(lake);
  }

  has(ref: TableRef): boolean {
    return this.find(ref) !== null;
  }

  tables(words: string, offset: number, limit: number): TableList {
    const found = this.index.search(words);
    const page = found.slice(offset, offset + limit);
    return {
      total: found.length,
      tables: page.map(({ table }) => entryOf(table, this.findingOf(table))),
    };
  }

  table(ref: TableRef): TablePage | null {
    const table = this.find(ref);
    return table && tablePage(table, this.findingOf(table), this.lake);
  }

  neighbourhood(ref: TableRef, depth: number): Graph | null {
    const table = this.find(ref);
    return table && neighbourhood(table, depth, this.lake.lineage, this.findingOf);
  }

  comparison(pair: ShownPair, others: readonly TableRef[]): Comparison | null {
    const { lake, findingOf } = this;
    const [table, keeper] = [this.find(pair.table), this.find(pair.keeper)];
    if (!table || !keeper) return null;
    const twins = others.flatMap((ref) => this.find(ref) ?? []);
    return {
      table: shapeOf(table, findingOf(table)),
      keeper: shapeOf(keeper, findingOf(keeper)),
      verdicts: explain(table, keeper, findingOf(table), lake).verdicts,
      readers: someOf(readersOf(table, lake.catalog.windowStart).all()),
      downstream: liveNeighbours(table, 'down', lake),
      graph: pairGraph({ table, keeper, twins }, lake, findingOf),
    };
  }

  /** Both directions, since people seldom know which of two tables would be the copy. */
  explanation(a: TableRef, b: TableRef): PairExplanation | null {
    const [one, other] = [this.find(a), this.find(b)];
    if (!one || !other) return null;
    const reverse = one === other ? [] : [this.direction(other, one)];
    return { directions: [this.direction(one, other), ...reverse] };
  }

  private direction(table: KnownTable, other: KnownTable): PairExplanation['directions'][number] {
    const finding = this.findingOf(table);
    const { verdicts, check, outcome } = explain(table, other, finding, this.lake);
    const [contained, container] = [plain(table.profile.ref), plain(other.profile.ref)];
    const findingId = openId(finding);
    return {
      contained,
      container,
      verdicts,
      outcome,
      findingId,
      check: check && {
        outcome: check.outcome,
        reason: check.reason,
        checkedAt: check.checkedAt,
        fresh: check.fresh,
      },
      isFlagged: !!finding && findingId !== null && compareRefs(finding.keeper, container) === 0,
    };
  }

  private find(ref: TableRef): KnownTable | null {
    const table = this.lake.names.find(ref)?.current;
    return table && isKnown(table) && table.profile.live ? table : null;
  }
}
