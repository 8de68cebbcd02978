/** Trino's reserved words. */
const RESERVED = new Set(
  `alter and as between by case cast constraint create cross cube current_catalog current_date
  current_path current_role current_schema current_time current_timestamp current_user deallocate
  delete describe distinct drop else end escape except execute exists extract false for from full
  group grouping having in inner insert intersect into is join json_array json_exists json_object
  json_query json_table json_value left like listagg localtime localtimestamp natural normalize not
  null on or order outer prepare recursive right rollup select skip table then trim true uescape
  union unnest using values when where with`.split(/\s+/),
);

const PART = /(?:"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^.]+))(?:\.(?!$)|$)/gy;

/** The parts of a catalog name without their quotes, or null if it cannot be read as one. */
export function partsOf(name: string): string[] | null {
  // Glue's tables are `table/DATABASE/NAME`.
  const dotted = name.trim().replace(/^table\/([^/]+)\//, '$1.');
  const matches = [...dotted.matchAll(PART)];
  if (matches.length === 0 || matches.map(([text]) => text).join('') !== dotted) return null;
  return matches.map(
    ([, quoted, ticked, bare = '']) =>
      quoted?.replaceAll('""', '"') ?? ticked?.replaceAll('``', '`') ?? bare,
  );
}

/** Bare where it can be, since Spark and Trino quote differently. */
export function qualified(parts: readonly string[]): string {
  return parts.map((part) => (isBare(part) ? part : `"${part.replaceAll('"', '""')}"`)).join('.');
}

function isBare(part: string): boolean {
  return /^[a-z_]\w*$/i.test(part) && !RESERVED.has(part.toLowerCase());
}
