/** In lower case, as Trino keeps them. */
export interface TableName {
  catalog: string;
  schema: string;
  table: string;
}

export function quoted(identifier: string): string {
  return `"${identifier.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** With a `part`, it names one of the table's metadata tables. */
export function sqlName({ catalog, schema, table }: TableName, part?: string): string {
  return [catalog, schema, part ? `${table}$${part}` : table].map(quoted).join('.');
}

export function displayName({ catalog, schema, table }: TableName): string {
  return `${catalog}.${schema}.${table}`;
}
