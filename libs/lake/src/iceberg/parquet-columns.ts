import { parquetRead, parquetSchema } from 'hyparquet';
import type { RowGroup, SchemaElement, SchemaTree } from 'hyparquet';
import type { Field, Value } from '../column-type.js';
import { LakeError } from '../lake-error.js';
import { openParquet, type ParquetFile } from '../parquet/parquet-file.js';
import { loadRowGroup } from '../parquet/row-group.js';
import { throwIfStopped } from '../storage/work.js';
import type { Column } from './columns.js';
import type { TrackedFile } from './manifest.js';
import { sizeOf, type Source } from './source.js';
import { fromStored, NANOS, notOfType } from './values.js';

type Cells = (Value | null)[];

/**
 * Calls `visit` with each row of some columns of a data or delete file, in order. One row group is
 * in memory at a time. A data file may lack a column, or leave it to its partition.
 */
export async function scanColumns(
  source: Source,
  file: TrackedFile,
  columns: readonly Column[],
  visit: (row: Cells, position: number) => void,
): Promise<void> {
  const { storage, work, limits } = source;
  const { location } = file;
  const bytes = await sizeOf(source, location);
  const opened = await openParquet(storage, { location, bytes }, work);
  const groups = opened.metadata.row_groups;
  if (groups.reduce((sum, group) => sum + Number(group.num_rows), 0) !== file.rows) {
    throw new LakeError('corrupt', `${location} does not have the rows that its manifest states`);
  }
  const plans = columns.map((column) => ({ column, ...planFor(opened, file, column) }));
  let position = 0;
  for (const group of groups) {
    throwIfStopped(work);
    const rows = Number(group.num_rows);
    if (rows > limits.groupRows) throw tooLarge(location, `${limits.groupRows} rows`);
    const cells: Cells[] = [];
    for (const { column, path, constant = null } of plans) {
      cells.push(
        path && rows > 0
          ? await readChunk(source, opened, group, path, column)
          : new Array<Value | null>(rows).fill(constant),
      );
    }
    for (let row = 0; row < rows; row++) {
      visit(
        cells.map((column) => column[row] ?? null),
        position++,
      );
    }
  }
}

function planFor(
  { metadata, location }: ParquetFile,
  file: TrackedFile,
  { id, name, chain, initial }: Column,
): { path?: SchemaElement[]; constant?: Value | null } {
  const constant = file.content === 'data' ? file.partition.identities.get(id) : undefined;
  if (constant !== undefined) return { constant };
  const hasIds = metadata.schema.slice(1).some((element) => element.field_id !== undefined);
  const path: SchemaElement[] = [];
  let node: SchemaTree | undefined = parquetSchema(metadata);
  for (const field of chain) {
    const children: SchemaTree[] = node?.children ?? [];
    node = hasIds
      ? children.find(({ element }) => element.field_id === field.id)
      : named(children, field);
    if (node) path.push(node.element);
  }
  if (node) return { path };
  if (file.content !== 'data')
    throw new LakeError('corrupt', `${location} lacks the column ${name}`);
  if (initial !== undefined && path.length > 0) {
    throw new LakeError('unsupported', `Rows are deleted by the nested default of ${name}`);
  }
  return { constant: chain.length === 1 ? (initial ?? null) : null };
}

function named(nodes: SchemaTree[], { name, storedNames = [name] }: Field): SchemaTree | undefined {
  const folded = storedNames.map((each) => each.toLowerCase());
  return (
    nodes.find(({ element }) => storedNames.includes(element.name)) ??
    nodes.find(({ element }) => folded.includes(element.name.toLowerCase()))
  );
}

/**
 * hyparquet is shown a file of just this leaf, without its logical type. That spares reading the
 * rest of a struct, and keeps decimals and times from being rounded.
 */
async function readChunk(
  { limits }: Source,
  { buffer, metadata, location }: ParquetFile,
  group: RowGroup,
  path: SchemaElement[],
  column: Column,
): Promise<Cells> {
  const damaged = new LakeError('corrupt', `${location} is damaged in the column ${column.name}`);
  const names = JSON.stringify(path.map(({ name }) => name));
  const chunk = group.columns.find(
    (each) => JSON.stringify(each.meta_data?.path_in_schema) === names,
  );
  const leaf = path.at(-1);
  if (!chunk?.meta_data || !leaf?.type) throw damaged;
  if (chunk.meta_data.total_uncompressed_size > limits.chunkBytes) {
    throw tooLarge(location, `${limits.chunkBytes} bytes in one column`);
  }
  const schema = [{ name: 'table' }, ...path].map((element: SchemaElement) => {
    const bare = { ...element, num_children: element === leaf ? 0 : 1 };
    delete bare.converted_type;
    delete bare.logical_type;
    return bare;
  });
  const { num_rows } = group;
  const raws: unknown[] = [];
  const file = { location, buffer, metadata: { ...metadata, schema } };
  await parquetRead({
    ...(await loadRowGroup(file, { ...group, columns: [chunk] })),
    utf8: false,
    parsers: { timestampFromNanoseconds: (nanos) => nanos },
    onChunk({ columnData }) {
      for (const raw of columnData) raws.push(raw);
    },
  }).catch(() => {
    throw damaged;
  });
  if (raws.length !== Number(num_rows)) throw damaged;
  const tick = tickOf(leaf);
  const inner = path.slice(1);
  return raws.map((top) => {
    const raw = inner.reduce((struct, { name }) => (struct as Struct)?.[name], top);
    if (raw === null || raw === undefined) return null;
    const value = fromStored(raw, column.type, tick);
    if (value === undefined) throw notOfType(`A value of ${column.name} in ${location}`);
    return value;
  });
}

type Struct = Record<string, unknown> | null | undefined;

function tickOf({
  type,
  logical_type: logical,
  converted_type,
}: SchemaElement): bigint | undefined {
  const unit = logical && 'unit' in logical ? logical.unit : (converted_type ?? '');
  if (type === 'INT96' || unit === 'NANOS') return NANOS.ns;
  if (unit.endsWith('MICROS')) return NANOS.us;
  return unit.endsWith('MILLIS') ? NANOS.ms : undefined;
}

function tooLarge(location: string, limit: string): LakeError {
  return new LakeError('too-large', `A row group of ${location} has more than ${limit}`);
}
