import { facetHeader, type Job } from '@twinlake/openlineage';
import { dialectOf, quoteName, type Dialect } from '@twinlake/sql';
import type { ManifestNode } from './artifacts.js';
import { DBT_PRODUCER } from './producer.js';
import type { Relation, Relations } from './relations.js';
import { withoutJinja } from './uncompiled.js';

type JobFacets = NonNullable<Job['facets']>;

/** A model's code, and where it is kept. */
export function codeFacetsOf(
  node: ManifestNode,
  relation: Relation,
  relations: Relations,
  adapter: string,
): JobFacets {
  const facets: JobFacets = {};
  const dialect = dialectOf(adapter);
  const language = node.language ?? 'sql';
  const raw = node.raw_code ?? node.raw_sql;
  const quoted = (of: Relation): string => quotedName(of, dialect);
  const query =
    language === 'sql'
      ? (node.compiled_code ??
        node.compiled_sql ??
        withoutJinja(raw ?? '', node, relations, quoted))
      : null;

  if (query?.trim()) {
    facets.sql = {
      ...facetHeader(DBT_PRODUCER, '1-1-0', 'SQLJobFacet'),
      query: `${openingOf(node, quoted(relation))}\n${query}`,
      dialect: adapter,
    };
  } else if (raw?.trim()) {
    const header = facetHeader(DBT_PRODUCER, '1-0-1', 'SourceCodeJobFacet');
    facets.sourceCode = { ...header, language, sourceCode: raw };
  }
  if (node.original_file_path && node.package_name) {
    // The artifacts name no repository, so the package stands for it.
    const repoUrl = `dbt://${encoded(node.package_name)}`;
    const path = node.original_file_path.replaceAll('\\', '/');
    facets.sourceCodeLocation = {
      ...facetHeader(DBT_PRODUCER, '1-1-0', 'SourceCodeLocationJobFacet'),
      type: 'dbt',
      url: `${repoUrl}/${path.split('/').map(encoded).join('/')}`,
      repoUrl,
      path,
    };
  }
  return facets;
}

/** JSON can hold half a character, which a URL cannot. */
function encoded(part: string): string {
  return encodeURIComponent(part.replace(/\p{Surrogate}/gu, '\ufffd'));
}

const VIEWS = /^(view|materialized_view|dynamic_table)$/;
const CHANGES_ROWS = /\b(insert|update|delete|merge|truncate|call)\b/i;

/** Compiled code is a bare query. This says what dbt does with it. */
function openingOf({ config }: ManifestNode, name: string): string {
  const materialized = config?.materialized ?? '';
  if (VIEWS.test(materialized)) return `CREATE OR REPLACE VIEW ${name} AS`;
  const hooks = [config?.['post-hook'] ?? []].flat().map((hook) => JSON.stringify(hook));
  const isAmended = hooks.some((hook) =>
    CHANGES_ROWS.test(hook.replace(/\\[nrt]|\bgrant\b[^;]*/gi, ' ')),
  );
  // An incremental model, a snapshot or a project's own materialization may keep older rows.
  return materialized === 'table' && !isAmended
    ? `CREATE OR REPLACE TABLE ${name} AS`
    : `INSERT INTO ${name} BY NAME`;
}

function quotedName({ parts }: Relation, dialect: Dialect | null): string {
  return parts.map((part) => quoteName(part, dialect)).join('.');
}
