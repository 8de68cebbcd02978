import { extname } from 'node:path/posix';
import {
  keyOf,
  type Claim,
  type CodeClaim,
  type Fact,
  type NotesClaim,
  type TableRef,
} from '@twinlake/contracts';
import { isRecord, tableOf, type Reading } from '@twinlake/openlineage';
import { withoutOutputs } from './notebook.js';
import { repositoryName, splitFileUrl } from './repository.js';
import { shareableCode, shareableLine } from './shareable.js';

/** In characters. `event` keeps a job with many outputs from outgrowing a message. */
const MOST = { description: 1000, column: 200, columns: 6000, location: 500, event: 200_000 };

type Members = Readonly<Record<string, unknown>>;

/**
 * Adds what a review needs to the facts that were read from an event. Facts are stored, so this is
 * where secrets and rows are taken out. A malformed facet says nothing.
 */
export function withReviewClaims(reading: Reading, event: unknown): Reading {
  if (!reading.ok || !isRecord(event)) return reading;
  const datasets = facetsByTable([event.dataset, event.outputs].flat());
  const code = codeOf(membersOf(membersOf(event.job).facets));
  let room = MOST.event;

  function extended<Subject extends { table: TableRef; claims: readonly Claim[] }>(
    subject: Subject,
    more: readonly Claim[],
  ): Subject {
    if (room <= 0 || subject.claims.some(({ kind }) => kind === 'drop')) return subject;
    const facets = datasets.get(keyOf(subject.table));
    const added = [...(facets ? notesOf(facets) : []), ...more];
    if (added.length === 0) return subject;
    room -= JSON.stringify(added).length;
    return { ...subject, claims: [...subject.claims, ...added] };
  }

  // A DatasetEvent's own fact comes first. Those that follow only restate its lineage and aliases.
  const facts = reading.facts.map((fact, index): Fact => {
    if (fact.kind === 'table' && index === 0) return extended(fact, []);
    if (fact.kind !== 'run' || !isRecord(event.job)) return fact;
    const outputs = fact.outputs.map((output) =>
      extended(output, output.effect === 'metadata' ? [] : code),
    );
    return { ...fact, outputs };
  });
  return { ok: true, facts };
}

function facetsByTable(datasets: readonly unknown[]): Map<string, Members> {
  const byTable = new Map<string, Members>();
  for (const { namespace, name, facets } of datasets.map(membersOf)) {
    if (typeof namespace !== 'string' || typeof name !== 'string') continue;
    const key = keyOf(tableOf({ namespace, name }));
    const { documentation, schema } = membersOf(facets);
    const earlier = byTable.get(key);
    byTable.set(key, {
      documentation: documentation ?? earlier?.documentation,
      schema: schema ?? earlier?.schema,
    });
  }
  return byTable;
}

/** An event that describes nothing leaves earlier notes in place, unless it deletes them. */
function notesOf(facets: Members): NotesClaim[] {
  const documentation = membersOf(facets.documentation);
  const isDeleted = documentation._deleted === true;
  const text = isDeleted ? null : textOf(documentation.description);
  const columns: [string, string][] = [];
  let room = MOST.columns;
  for (const [path, description] of describedLeaves(membersOf(facets.schema).fields, '')) {
    const line = shareableLine(description, MOST.column);
    room -= path.length + line.length;
    if (room < 0) break;
    columns.push([path, line]);
  }
  if (text === null && columns.length === 0 && !isDeleted) return [];
  return [{ kind: 'notes', description: text && shareableLine(text, MOST.description), columns }];
}

function* describedLeaves(fields: unknown, prefix: string): Generator<[string, string]> {
  if (!Array.isArray(fields)) return;
  for (const { name, description, fields: children } of fields.map(membersOf)) {
    if (typeof name !== 'string' && typeof name !== 'number') continue;
    const path = prefix + String(name).toLowerCase();
    const text = textOf(description);
    if (Array.isArray(children) && children.length > 0)
      yield* describedLeaves(children, `${path}.`);
    else if (text !== null) yield [path, text];
  }
}

function codeOf({ sql, sourceCode, sourceCodeLocation }: Members): CodeClaim[] {
  const claims: CodeClaim[] = [];
  const source = membersOf(sourceCode);
  const texts = [
    ['sql', membersOf(sql).query],
    ['source', source.sourceCode ?? source.source],
  ] as const;
  for (const [origin, value] of texts) {
    const text = shareableCode(withoutOutputs(textOf(value) ?? ''));
    if (text) claims.push({ kind: 'code', origin, text, repository: null, path: null });
  }
  const location = locationOf(membersOf(sourceCodeLocation));
  if (location) claims.push({ kind: 'code', origin: 'location', text: null, ...location });
  return claims;
}

function locationOf(facet: Members): { repository: string; path: string } | null {
  const [url, repoUrl, given] = [facet.url, facet.repoUrl, facet.path].map((value) =>
    typeof value === 'string' && value.length <= MOST.location ? textOf(value) : null,
  );
  const page = url ? splitFileUrl(url) : null;
  const repository = repoUrl ?? page?.repository;
  // The specification lets `path` be a folder. Only the URL then names the file.
  const path = given && extname(given) !== '' ? given : (page?.path ?? given);
  if (!repository || !path) return null;
  return { repository: repositoryName(repository), path: path.replace(/[?#].*/, '') };
}

function membersOf(value: unknown): Members {
  return isRecord(value) ? value : {};
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : null;
}
