import type {
  CheckRequest,
  Cluster,
  Containments,
  Coverage,
  EngineSettings,
  Explanation,
  Fact,
  Finding,
  FindingChange,
  Funnel,
  Pair,
  RequestChange,
  ReviewRequestChange,
  Stage,
  TableRef,
  TableView,
} from '@twinlake/contracts';
import { missedDrops } from './crawls/missed-drops.js';
import { newsIn } from './crawls/news.js';
import { Explorer } from './explore/explorer.js';
import { Ledger } from './facts/ledger.js';
import { Names } from './facts/naming.js';
import type { Arrival } from './facts/receipt.js';
import { Election } from './findings/election.js';
import { Impact } from './findings/impact.js';
import { OpenFindings } from './findings/open-findings.js';
import { TableUpdate } from './findings/table-update.js';
import type { Lake } from './lake.js';
import { LineageGraph } from './lineage/lineage-graph.js';
import { shownMapping } from './matches/match.js';
import { rematch } from './matches/rematch.js';
import { weighSuspicions } from './matches/suspicions.js';
import { Planner } from './planning/planner.js';
import { AT_ONCE, requestOf } from './planning/request.js';
import { clustersAmong } from './queries/clusters.js';
import { containments } from './queries/containments.js';
import { explain } from './queries/explain.js';
import { funnel } from './queries/funnel.js';
import { pairs } from './queries/pairs.js';
import { search } from './queries/search.js';
import { coverage, tableViews } from './queries/tables.js';
import type { LiveTable } from './queries/tables.js';
import { Vocabulary } from './renames/vocabulary.js';
import { ReviewRequests } from './reviews/review-requests.js';
import { ColumnSetIndex } from './schemas/column-set-index.js';
import { sgb } from './stages/sgb.js';
import { finish, type Steps } from './steps.js';
import { Catalog } from './tables/catalog.js';
import { Placement } from './tables/placement.js';
import { profileOf } from './tables/profile.js';
import type { Table } from './tables/table.js';

/**
 * Takes facts, and returns the findings that opened, changed and closed. The findings depend on
 * the set of facts alone, not on their order, their repetition or how they are batched, as long as
 * they arrive within the horizon of each other. Queries answer as of the last `settle`.
 *
 * Each method that can take long has a twin in `-ing`, which does the same in `Steps`.
 */
export class Engine {
  readonly explorer: Explorer;
  private readonly lake: Lake;
  private readonly ledger: Ledger;
  private readonly planner: Planner | null;
  private readonly open: OpenFindings;
  private readonly reviews: ReviewRequests | null;
  /** Tables whose finding must be written again at the next `settle`. */
  private readonly reworded = new Set<Table>();
  private arrival: Arrival = { time: Infinity, serial: Infinity };
  /** Whether facts other than a crawl's have come since the lake was last brought up to date. */
  private hasChanges = false;
  private examined = 0;
  private windowStart = -Infinity;

  /**
   * With `planning`, it also says which checks it wants: see `takeRequests`. With `reviews`, it asks
   * for those, and heeds them.
   */
  constructor(
    settings: EngineSettings,
    planning?: { recheckMillis: number },
    { reviews = false }: { reviews?: boolean } = {},
  ) {
    const names = new Names(settings);
    const catalog = new Catalog(names);
    const schemas = new ColumnSetIndex();
    const placement = new Placement(settings);
    const vocabulary = settings.renames.guess ? new Vocabulary(settings.renames) : null;
    const lineage = new LineageGraph();
    this.lake = { settings, names, placement, catalog, schemas, lineage, vocabulary };
    this.open = new OpenFindings(reviews && settings.preset === 'default');
    this.reviews =
      reviews && settings.preset === 'default'
        ? new ReviewRequests((table) => this.open.of(table))
        : null;
    this.explorer = new Explorer(this.lake, (table) => this.open.of(table));
    this.ledger = new Ledger(names, catalog, settings);
    this.planner = planning ? new Planner(this.lake, planning.recheckMillis) : null;
  }

  /**
   * Records a fact. Many facts and one `settle` cost less than a `settle` for each. A caller that
   * stores facts gives each but the clock's a rising `serial`, and deletes what `takeForgotten` names.
   */
  add(fact: Fact, serial = Infinity): void {
    finish(this.adding(fact, serial));
  }

  *adding(fact: Fact, serial = Infinity): Steps {
    if (fact.kind === 'census') {
      for (const change of yield* this.sifting(fact)) yield* this.adding(change);
      return;
    }
    if (fact.kind !== 'clock' && !(fact.kind === 'table' && fact.listed)) this.hasChanges = true;
    const arrival = this.arrivalOf(fact, serial);
    const horizon = this.ledger.advance(arrival);
    if (horizon) {
      yield* this.reconcile();
      yield* this.ledger.sweep(horizon, fact.kind !== 'clock');
    }
    if (fact.kind !== 'clock') this.ledger.add(fact, arrival);
  }

  /**
   * Takes a stored fact back, in order of serial, before any is added. Nothing is forgotten
   * meanwhile: the gaps between stored facts were not silences.
   */
  restore(fact: Fact, serial = Infinity): void {
    const arrival = this.arrivalOf(fact, serial);
    this.ledger.advance(arrival);
    if (fact.kind !== 'clock' && fact.kind !== 'census') this.ledger.add(fact, arrival);
  }

  /**
   * The facts to add and store in place of this one. That is itself, unless it is a crawl's, which
   * says how things are: it then amounts to the changes from how the facts so far have left them.
   */
  sift(fact: Fact): Fact[] {
    return finish(this.sifting(fact));
  }

  *sifting(fact: Fact): Steps<Fact[]> {
    if (fact.kind === 'census') {
      yield* this.reconcile();
      return missedDrops(fact, this.lake.names);
    }
    if (fact.kind !== 'table' || !fact.listed) return [fact];
    if (this.hasChanges) yield* this.reconcile();
    const news = newsIn(fact, this.lake.names);
    return news ? [news] : [];
  }

  /** The serials of the facts that have ceased to matter since the last call. */
  takeForgotten(): number[] {
    return this.ledger.forgotten.splice(0);
  }

  apply(facts: Iterable<Fact>): FindingChange[] {
    for (const fact of facts) this.add(fact);
    return this.settle();
  }

  settle(): FindingChange[] {
    return finish(this.settling());
  }

  *settling(): Steps<FindingChange[]> {
    yield* this.reconcile();
    yield* this.ledger.sweepOn();
    // A job that has left the window no longer adds to a saving.
    if (this.windowStart < this.lake.catalog.windowStart) {
      for (const table of this.open.tables()) this.reworded.add(table);
    }
    this.windowStart = this.lake.catalog.windowStart;
    const changes = yield* this.open.rewrite(this.reworded, this.lake);
    this.reviews?.note(this.reworded);
    this.reworded.clear();
    this.explorer.revision += 1;
    return changes;
  }

  /** The requests for checks that have changed since the last call, as of the last `settle`. */
  takeRequests(): RequestChange[] {
    return finish(this.takingRequests());
  }

  *takingRequests(): Steps<RequestChange[]> {
    return this.planner ? yield* this.planner.take() : [];
  }

  /** The same for reviews by a language model. */
  takeReviewRequests(): ReviewRequestChange[] {
    return this.reviews?.take() ?? [];
  }

  /** The open findings, best first. */
  findings(): Finding[] {
    return this.open.ranked();
  }

  /** The findings that a decision, an exception or a review keeps off that list, best first. */
  decided(): Finding[] {
    return this.open.decided();
  }

  tables(): Iterable<TableView> {
    return tableViews(this.lake);
  }

  pairs(stage: Stage): Iterable<Pair> {
    return pairs(stage, this.lake);
  }

  /** Every cluster, or those that one table is in. */
  clusters(of?: TableRef): Iterable<Cluster> {
    const sets = of ? (this.table(of).candidate?.set.containing() ?? []) : this.lake.schemas.all();
    return clustersAmong(sets);
  }

  search(text: string): TableRef[] {
    return search(text, this.lake);
  }

  explain(contained: TableRef, container: TableRef): Explanation {
    const table = this.table(contained);
    return explain(table, this.table(container), this.open.of(table), this.lake);
  }

  /** A request to check this pair now, whatever the stages say of it. Null if SGB drops it. */
  requestFor(contained: TableRef, container: TableRef): CheckRequest | null {
    const [table, other] = [this.table(contained), this.table(container)];
    if (!table.candidate || !other.candidate || !sgb(table, other).pass) return null;
    const mapping = shownMapping(table.candidate, other.candidate);
    return requestOf(
      table.candidate,
      { container: other.candidate, mapping, ...AT_ONCE },
      this.lake,
    );
  }

  /** The fresh proofs, from which a retention plan is made. */
  containments(): Containments {
    return containments(this.lake);
  }

  funnel(): Funnel {
    return funnel(this.lake, this.open.size);
  }

  coverage(): Coverage {
    return coverage(this.lake, this.ledger.unfinishedRuns);
  }

  /** Counts that show what facts cost and what is held, on any machine. */
  effort(): Record<'examined' | 'visited' | 'listed' | 'entries' | 'runs', number> {
    let listed = 0;
    for (const { candidate } of this.lake.catalog.tables.values()) {
      if (candidate) listed += candidate.above.length + candidate.ties.length;
    }
    return {
      examined: this.examined,
      visited: this.lake.lineage.visits,
      listed,
      ...this.ledger.held(),
    };
  }

  /** Brings the lake and its keepers up to date with the facts so far. */
  private *reconcile(): Steps {
    const { lake } = this;
    this.hasChanges = false;
    this.ledger.flush();
    const { stale, regrouped } = yield* lake.catalog.takeChanges();
    for (const table of regrouped) {
      for (const child of lake.lineage.neighbours(table, 'down')) stale.add(child);
    }

    const impact = new Impact(this.reworded, this.examined === 0);
    for (const table of regrouped) {
      for (const checker of table.checkers ?? []) impact.rechecked.add(checker);
      // Decisions and exceptions go by the keeper's names.
      for (const relier of table.candidate?.reliers ?? []) this.reworded.add(relier.table);
    }
    const update = new TableUpdate(lake, impact);
    for (const table of stale) {
      update.apply(table, profileOf(table, lake.placement));
      yield;
    }

    if (lake.settings.preset === 'default') yield* rematch(lake, impact);
    const examined = yield* new Election(lake, impact).run();
    yield* weighSuspicions(lake, impact, examined);
    this.examined += examined.size;
    if (this.planner) yield* this.planner.note(stale, impact);
    this.explorer.index.note(stale);
    for (const { set } of impact.retired) {
      if (set.members.size === 0) lake.schemas.release(set);
    }
  }

  private arrivalOf(fact: Fact, serial: number): Arrival {
    const { time } = this.arrival;
    this.arrival =
      fact.kind === 'clock'
        ? { ...this.arrival, time: time === Infinity ? fact.at : Math.max(time, fact.at) }
        : { time, serial };
    return this.arrival;
  }

  private table(ref: TableRef): LiveTable {
    const table = this.lake.names.find(ref)?.current;
    if (!table?.profile?.live) throw new Error(`No table is named ${ref.namespace} ${ref.name}`);
    return table as LiveTable;
  }
}
