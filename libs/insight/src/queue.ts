import { compareFindings, compareText, searchable, wordsOf } from '@twinlake/contracts';
import type { Facet, FindingSummary, QueueFilter, QueuePage } from '@twinlake/contracts/console';
import { valuesOf } from './summary.js';

const FACETS: readonly Facet[] = ['confidence', 'action', 'domain', 'layer', 'owner'];
const PAGE = 50;
/** One keeper of thousands of copies must not bury the others. */
const PER_KEEPER = 8;
const FACET_VALUES = 100;

interface Entry {
  finding: FindingSummary;
  text: string;
  values: (readonly string[])[];
}

type Group = QueuePage['groups'][number];

/** The open findings in rank order, to be searched, filtered and grouped by keeper. */
export class Queue {
  private readonly byId = new Map<string, Entry>();
  private sorted: Entry[] = [];
  private added: Entry[] = [];
  private isStale = false;

  put(finding: FindingSummary): void {
    const { id, table, keeper, owners, domain } = finding;
    const names = [table, keeper].map(({ namespace, name }) => `${namespace}/${name}`);
    const text = searchable([id, ...names, ...owners, domain ?? ''].join(' '));
    const entry = { finding, text, values: FACETS.map((facet) => valuesOf(finding, facet)) };
    this.byId.set(id, entry);
    this.added.push(entry);
    this.isStale = true;
  }

  delete(id: string): void {
    if (this.byId.delete(id)) this.isStale = true;
  }

  findings(): FindingSummary[] {
    return this.ranked().map(({ finding }) => finding);
  }

  /** A group stands where its best finding would. */
  page(filter: QueueFilter, wanted: number): Omit<QueuePage, 'barred'> {
    const { passed, facets } = this.sift(filter);
    const groups = groupsOf(passed, filter.keeper === undefined ? PER_KEEPER : Infinity);
    const pages = paginate(groups);
    const page = Math.max(1, Math.min(wanted, pages.length));
    return {
      total: passed.length,
      keepers: groups.length,
      page,
      pages: Math.max(1, pages.length),
      groups: pages[page - 1] ?? [],
      facets,
    };
  }

  /** A facet counts the findings that no other facet holds back, so that each choice shows its result. */
  private sift(filter: QueueFilter): { passed: FindingSummary[]; facets: QueuePage['facets'] } {
    const words = wordsOf(filter.q ?? '');
    const chosen = FACETS.map((facet) => filter[facet]);
    const counts = FACETS.map(() => new Map<string, number>());
    const passed: FindingSummary[] = [];
    for (const { finding, text, values } of this.ranked()) {
      if (filter.keeper !== undefined && finding.keeperId !== filter.keeper) continue;
      if (!words.every((word) => text.includes(word))) continue;
      const fails = (value: string | undefined, at: number): boolean =>
        value !== undefined && !values[at]?.includes(value);
      const failed = chosen.findIndex(fails);
      if (failed !== chosen.findLastIndex(fails)) continue;
      if (failed < 0) passed.push(finding);
      counts.forEach((count, at) => {
        if (failed >= 0 && failed !== at) return;
        for (const value of values[at] ?? []) count.set(value, (count.get(value) ?? 0) + 1);
      });
    }
    const facets = FACETS.map((facet, at) => [facet, commonest(counts[at] ?? [])]);
    return { passed, facets: Object.fromEntries(facets) as QueuePage['facets'] };
  }

  /** The old entries are in order already, which makes the sort nearly linear. */
  private ranked(): readonly Entry[] {
    if (this.isStale) {
      this.sorted = [...this.sorted, ...this.added]
        .filter((entry) => this.byId.get(entry.finding.id) === entry)
        .sort((a, b) => compareFindings(a.finding, b.finding));
      this.added = [];
      this.isStale = false;
    }
    return this.sorted;
  }
}

function commonest(counts: Iterable<[string, number]>): QueuePage['facets'][Facet] {
  return Array.from(counts, ([value, count]) => ({ value, count }))
    .sort((a, b) => b.count - a.count || compareText(a.value, b.value))
    .slice(0, FACET_VALUES);
}

function groupsOf(findings: readonly FindingSummary[], most: number): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const { keeperId, keeper } = finding;
    const group = groups.get(keeperId) ?? { keeperId, keeper, total: 0, findings: [] };
    groups.set(keeperId, group);
    group.total += 1;
    if (group.findings.length < most) group.findings.push(finding);
  }
  return [...groups.values()];
}

/** Only a group that is longer than a page is split. */
function paginate(groups: readonly Group[]): Group[][] {
  const pages: Group[][] = [];
  let room = 0;
  for (const group of groups) {
    for (let start = 0; start < group.findings.length; start += PAGE) {
      const findings = group.findings.slice(start, start + PAGE);
      if (findings.length > room) {
        pages.push([]);
        room = PAGE;
      }
      pages.at(-1)?.push({ ...group, findings });
      room -= findings.length;
    }
  }
  return pages;
}
