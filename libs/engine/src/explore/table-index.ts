import { searchable, wordsOf } from '@twinlake/contracts';
import type { Lake } from '../lake.js';
import { spellingsOf } from '../queries/tables.js';
import type { Profile } from '../tables/profile.js';
import { compareNames, isKnown, type KnownTable } from './shape.js';

interface Entry {
  table: KnownTable;
  /** A table gets a new profile with every change, which outdates its entry. */
  profile: Profile;
  name: string;
  text: string;
}

/** The live tables by name, for searches. It costs nothing until the first one. */
export class TableIndex {
  private entries: Entry[] = [];
  private readonly indexed = new WeakSet<Profile>();
  private revision = -1;

  constructor(private readonly lake: Lake) {}

  /** The tables with every word in a name, an owner or the domain. One that is named exactly leads. */
  search(typed: string, revision: number): KnownTable[] {
    if (revision !== this.revision) this.renew();
    this.revision = revision;
    const words = wordsOf(typed);
    const whole = searchable(typed.trim());
    const [named, others]: [KnownTable[], KnownTable[]] = [[], []];
    for (const { table, name, text } of this.entries) {
      if (!words.every((word) => text.includes(word))) continue;
      const before = name.at(-whole.length - 1) ?? '.';
      const isNamed = whole !== '' && name.endsWith(whole) && './'.includes(before);
      (isNamed ? named : others).push(table);
    }
    return named.concat(others);
  }

  /** The old entries are in order already, which makes the sort nearly linear. */
  private renew(): void {
    const entries = this.entries.filter(({ table, profile }) => table.profile === profile);
    for (const table of this.lake.catalog.tables.values()) {
      if (!isKnown(table) || !table.profile.live || this.indexed.has(table.profile)) continue;
      this.indexed.add(table.profile);
      entries.push(entryOf(table));
    }
    this.entries = entries.sort((a, b) => compareNames(a.table, b.table));
  }
}

function entryOf(table: KnownTable): Entry {
  const { profile } = table;
  const refs = table.spans.length > 1 ? spellingsOf(table) : [profile.ref];
  const names = refs.map(({ namespace, name }) => `${namespace}/${name}`);
  const text = searchable([...names, ...profile.owners, profile.domain ?? ''].join(' '));
  return { table, profile, name: searchable(profile.ref.name), text };
}
