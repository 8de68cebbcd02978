import type { DatasetType, SchemaOrigin, TableRef } from '@twinlake/contracts';
import { compareMentions, compareMoments } from '../facts/entry.js';
import type { Entry, Statement } from '../facts/entry.js';
import type { Span } from '../facts/name.js';
import { NONE } from '../lists.js';
import { codedWriteOf } from './coded-write.js';
import type { CodedWrite } from './coded-write.js';
import { historyOf } from './history.js';
import type { History } from './history.js';
import { notesOf } from './notes.js';
import type { Notes } from './notes.js';
import type { Placement } from './placement.js';
import type { Table } from './table.js';

/** What is known of a table now: the latest statement in each slot, under any of its names. */
export interface Profile {
  /** The name to show. */
  ref: TableRef;
  live: boolean;
  /** The first mention of the table. */
  birth: Entry;
  /** Its earliest name, in a form that no other live table has. */
  origin: string;
  type: DatasetType;
  schemaOrigin: SchemaOrigin | null;
  /** Empty unless the schema is declared or read. */
  columns: readonly string[];
  types: readonly string[];
  owners: readonly string[];
  tags: Readonly<Record<string, string>>;
  rows: number | null;
  bytes: number | null;
  domain: string | null;
  layer: string | null;
  /** The reads behind each job's latest write. */
  sources: readonly Entry[];
  write: CodedWrite | null;
  history: History;
  notes: Notes;
}

type Of<K extends Statement['kind']> = Extract<Statement, { kind: K }>;

const NO_TAGS: Profile['tags'] = {};

export function profileOf(table: Table, placement: Placement): Profile | null {
  const latest = new Map<string, Entry>();
  const mentions: { span: Span; first: Entry }[] = [];
  for (const span of table.spans) {
    const first = span.name.slots.gather(span, latest);
    if (first) mentions.push({ span, first });
  }
  const [earliest] = mentions.sort((a, b) => compareMentions(a.first, b.first));
  if (!earliest) return null;

  const current = mentions.filter(({ span }) => !span.to);
  const shown = (current.length > 0 ? current : mentions.toReversed())
    .map(({ first }) => first)
    .sort((a, b) => obscurity(a) - obscurity(b));
  const preferred = shown[0] ?? earliest.first;
  const history = historyOf(table.spans, latest, earliest.first, preferred.table);
  // A name in quarantine says nothing of the table's domain, layer or owners.
  const former = history.isLeaving ? mentions.map(({ first }) => first) : NONE;
  const names = [...shown, ...former].map((entry) => entry.table);

  const said = <K extends Statement['kind']>(_kind: K, slot: string): Of<K> | undefined =>
    latest.get(slot)?.statement as Of<K> | undefined;
  const ownTags = said('tags', 'tags')?.tags ?? NO_TAGS;
  const listed = listedIn(latest);
  const tags = listed ? { ...listed.tags, ...ownTags } : ownTags;
  const size = sizeOf(latest);
  const property = history.sighting?.owner;
  const owners = [
    said('owners', 'owners')?.owners,
    placement.owners(names),
    property === undefined ? NONE : [property],
    said('owners', 'job owners')?.owners,
    listed?.owners,
  ].find((named) => named?.length);
  const schema = bestSchema(latest);
  const type = said('type', 'type')?.type;
  const isConfirmed = type === 'table' && latest.has('snapshot');
  const { name, vacated } = earliest.span;

  return {
    ref: preferred.table,
    live: current.length > 0,
    birth: earliest.first,
    origin: vacated ? [name.key, vacated.at, vacated.seq, vacated.phase].join('\0') : name.key,
    type: placement.type(preferred.name, names, isConfirmed) ?? type ?? 'table',
    schemaOrigin: schema?.origin ?? null,
    columns: schema && schema.origin !== 'partial' ? schema.columns : NONE,
    types: schema?.types ?? NONE,
    owners: owners ?? NONE,
    tags,
    rows: size?.rows ?? null,
    bytes: size?.bytes ?? null,
    domain: placement.domain(names) ?? (tags['domain'] || null),
    layer: placement.layer(names, tags['layer'] || null),
    sources: sourcesOf(latest),
    write: codedWriteOf(latest),
    history,
    notes: notesOf(latest),
  };
}

export function typesOf(profile?: Profile | null): Map<string | null, string | undefined> {
  return new Map(profile?.columns.map((name, at) => [name, profile.types[at]]));
}

/** All that catalogs say. Where two differ, the last by namespace wins, so that no crawl flips a value. */
function listedIn(latest: ReadonlyMap<string, Entry>): Pick<Profile, 'tags' | 'owners'> | null {
  let slots: string[] | undefined;
  for (const slot of latest.keys()) if (slot.startsWith('catalog ')) (slots ??= []).push(slot);
  if (!slots) return null;
  const listed: Pick<Profile, 'tags' | 'owners'> = { tags: NO_TAGS, owners: NONE };
  for (const slot of slots.sort()) {
    const said = latest.get(slot)?.statement;
    if (said?.kind === 'tags') listed.tags = { ...listed.tags, ...said.tags };
    if (said?.kind === 'owners' && said.owners.length > 0) listed.owners = said.owners;
  }
  return listed;
}

/** People know a table by its catalog name, less so by one under a warehouse folder, or a path. */
function obscurity({ name, table }: Entry): number {
  if (name.isLocation) return 2;
  return /^\/|:\/[^/]|:\/\/[^/]*\/./.test(table.namespace) ? 1 : 0;
}

/** The declared schema, else the widest that a job has read, else a partial one. */
function bestSchema(latest: ReadonlyMap<string, Entry>): Of<'schema'> | undefined {
  let best: Of<'schema'> | undefined;
  for (const { statement } of latest.values()) {
    if (statement.kind !== 'schema' || statement.columns.length === 0) continue;
    if (statement.origin === 'declared') return statement;
    const wider = statement.columns.length > (best?.columns.length ?? 0);
    if (!best || best.origin === 'partial' || (statement.origin === 'read' && wider)) {
      best = statement;
    }
  }
  return best;
}

function sizeOf(latest: ReadonlyMap<string, Entry>): Of<'size'> | undefined {
  const counted = latest.get('size');
  if (counted?.statement.kind !== 'size') return undefined;
  const filled = latest.get('filled');
  const isOutdated = counted.statement.rows === 0 && filled && compareMoments(filled, counted) > 0;
  return isOutdated ? undefined : counted.statement;
}

function sourcesOf(latest: ReadonlyMap<string, Entry>): readonly Entry[] {
  const writes: (readonly Entry[])[] = [];
  for (const { statement } of latest.values()) {
    if (statement.kind === 'write') writes.push(statement.sources);
  }
  return writes.length > 1 ? writes.flat() : (writes[0] ?? NONE);
}
