import { createHash } from 'node:crypto';
import type { RequestChange } from '@twinlake/contracts';
import type { Candidate } from '../findings/candidate.js';
import type { Impact } from '../findings/impact.js';
import type { Lake } from '../lake.js';
import type { Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import { Likeness } from './likeness.js';
import { NextRequest } from './next-request.js';
import { Nominees } from './nominees.js';

/**
 * Keeps one request for each stored table with a schema, and renews those that a change affects.
 * Requests follow from the facts alone, so a result that is lost is simply asked for again.
 */
export class Planner {
  private readonly likeness = new Likeness();
  private readonly nominees: Nominees;
  private readonly next: NextRequest;
  /** A digest of each table's request as it was last handed out. */
  private readonly given = new Map<Table, string>();
  private readonly due = new Set<Table>();
  /** Candidates that others may now nominate, or no longer. */
  private readonly changed = new Set<Candidate>();

  constructor(lake: Lake, recheckMillis: number) {
    this.nominees = new Nominees(lake, this.likeness);
    this.next = new NextRequest(lake, this.nominees, recheckMillis);
  }

  /** `tables` are those of which anything was said. */
  *note(tables: Iterable<Table>, impact: Impact): Steps {
    for (const table of [...tables, ...impact.reworded]) {
      this.due.add(table);
      yield;
    }
    for (const { table, matchers } of impact.reweighed) {
      this.due.add(table);
      matchers?.forEach((matcher) => this.due.add(matcher.table));
      yield;
    }
    for (const group of [impact.revised, impact.retired, impact.resighted, impact.regraded]) {
      for (const candidate of group) {
        this.changed.add(candidate);
        yield;
      }
    }
  }

  *take(): Steps<RequestChange[]> {
    for (const candidate of this.changed) {
      if (candidate.table.candidate !== candidate) this.callAround(candidate);
      this.likeness.renew(candidate);
      yield;
    }
    for (const candidate of this.changed) {
      if (candidate.table.candidate === candidate) this.callAround(candidate);
      yield;
    }
    const changes: RequestChange[] = [];
    for (const table of this.due) {
      const change = this.renew(table);
      if (change) changes.push(change);
      yield;
    }
    this.changed.clear();
    this.due.clear();
    return changes;
  }

  private callAround(candidate: Candidate): void {
    const { table, set } = candidate;
    this.due.add(table);
    candidate.matchers?.forEach((matcher) => this.due.add(matcher.table));
    if (!set.isPaired) return;
    for (const caller of this.nominees.callersOf(candidate)) this.due.add(caller.table);
  }

  private renew(table: Table): RequestChange | null {
    const { candidate } = table;
    const request = candidate && this.next.of(candidate);
    const print = request ? digest(JSON.stringify(request)) : undefined;
    if (print === this.given.get(table)) return null;
    if (print === undefined) this.given.delete(table);
    else this.given.set(table, print);
    return { key: digest(table.key), request };
  }
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
