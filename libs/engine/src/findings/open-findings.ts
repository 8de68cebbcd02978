import { compareFindings } from '@twinlake/contracts';
import type { Finding, FindingChange } from '@twinlake/contracts';
import type { Entry } from '../facts/entry.js';
import type { Lake } from '../lake.js';
import { reviewed } from '../reviews/review.js';
import type { Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import { resolutionBy } from './decided.js';
import { describe } from './describe.js';

interface Open {
  finding: Finding;
  /** A mention of the table, by which it can be followed through a merge. */
  birth: Entry;
}

/** The open findings, and how they change. Changes go by id, which may pass between tables. */
export class OpenFindings {
  private readonly byTable = new Map<Table, Open>();
  private readonly hidden = new Map<Table, Finding>();

  constructor(private readonly heedsReviews: boolean) {}

  get size(): number {
    return this.byTable.size;
  }

  /** It has a `resolution` if a decision or a review hides it. */
  of(table: Table): Finding | null {
    return this.byTable.get(table)?.finding ?? this.hidden.get(table) ?? null;
  }

  tables(): Iterable<Table> {
    return [...this.byTable.keys(), ...this.hidden.keys()];
  }

  ranked(): Finding[] {
    return Array.from(this.byTable.values(), ({ finding }) => finding).sort(compareFindings);
  }

  decided(): Finding[] {
    return [...this.hidden.values()].sort(compareFindings);
  }

  /** Resolutions come first, so that nobody sees two findings that name each other's table. */
  *rewrite(tables: Iterable<Table>, lake: Lake): Steps<FindingChange[]> {
    const before = new Map<string, Open>();
    const after: Finding[] = [];
    for (const table of tables) {
      yield;
      const open = this.byTable.get(table);
      if (open) before.set(open.finding.id, open);
      this.byTable.delete(table);
      this.hidden.delete(table);

      const { candidate } = table;
      const described = candidate && describe(candidate, lake);
      if (!described) continue;
      const finding = this.heedsReviews ? reviewed(described, candidate) : described;
      const dismissal = finding.review?.verdict === 'different' ? 'reviewed' : undefined;
      const resolution = resolutionBy(finding.decision) ?? dismissal;
      if (resolution) {
        this.hidden.set(table, { ...finding, resolution });
        continue;
      }
      this.byTable.set(table, { finding, birth: candidate.profile.birth });
      after.push(finding);
    }

    const changes: FindingChange[] = [];
    for (const finding of after.sort(compareFindings)) {
      yield;
      const earlier = before.get(finding.id)?.finding;
      before.delete(finding.id);
      if (!earlier) changes.push({ type: 'detected', finding });
      else if (JSON.stringify(earlier) !== JSON.stringify(finding)) {
        changes.push({ type: 'updated', finding });
      }
    }
    const resolved = Array.from(before.values(), (open) => this.resolve(open)).sort(
      compareFindings,
    );
    return [...resolved.map((finding) => ({ type: 'resolved' as const, finding })), ...changes];
  }

  private resolve({ finding, birth }: Open): Finding {
    const table = birth.name.tableAt(birth);
    const successor = table && this.of(table);
    if (successor?.id === finding.id && successor.resolution) return successor;
    if (successor) return { ...finding, resolution: 'superseded', supersededBy: successor.id };
    const { live, history } = table?.profile ?? {};
    const removal = history?.removal ?? finding.removal;
    return { ...finding, removal, resolution: live === false ? 'dropped' : 'no-longer-contained' };
  }
}
