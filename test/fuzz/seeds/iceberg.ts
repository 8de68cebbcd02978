import {
  fieldsOf,
  identity,
  int,
  long,
  RECORDED,
  TableBuilder,
} from '../../../libs/lake/src/iceberg/testing/table-builder.js';
import type { Files } from '../case.js';
import { framed } from '../mutations/deletion-vector.js';
import { BITMAPS, ROWS_IN_FILE } from './bitmaps.js';
import { filesUnder } from './folders.js';

/** Nested types, defaults, a partition, bounds, two snapshots and a name mapping. */
function wideTable(): Files {
  const home = { type: 'struct', fields: fieldsOf({ city: 'string' }, 21) };
  const list = { type: 'list', 'element-id': 32, element: 'uuid' };
  const fields = [
    ...fieldsOf({
      id: 'long',
      day: 'date',
      buyer: { type: 'struct', fields: fieldsOf({ home }, 20) },
      tags: { type: 'map', 'key-id': 30, key: 'string', 'value-id': 31, value: list },
    }),
    { id: 5, name: 'price', type: 'decimal(10, 2)', 'initial-default': '1.50' },
    { id: 6, name: 'at', type: 'timestamptz', 'initial-default': '2024-03-15T10:00:00+00:00' },
  ];
  const bounds = { 1: long(1), 2: int(19_797), 5: Buffer.of(1), 21: 'Rio' };
  const metrics = { lower: bounds, upper: bounds, nulls: { 1: 0 }, values: { 1: 10 } };
  const file = { partition: [['int', 19_797]], ...metrics };
  const table = new TableBuilder(fields, [identity(2)]);
  table.commit({ name: 'data/a', ...file }).commit({ name: 'data/b', ...file });
  table.put('metadata/version-hint.text', '2');
  const mapping = [
    { 'field-id': 3, names: ['buyer'], fields: [{ 'field-id': 20, names: ['home'] }] },
  ];
  const more = {
    properties: { owner: 'shop', 'schema.name-mapping.default': JSON.stringify(mapping) },
    refs: { audit: { 'snapshot-id': 1 } },
    'metadata-log': [
      { 'timestamp-ms': 900, 'metadata-file': `${RECORDED}/metadata/v1.metadata.json` },
    ],
  };
  return filesUnder(table.save(more, 'v2'));
}

export function icebergVectorSeeds(): Files[] {
  return BITMAPS.map(({ bitmap, rows }) => {
    const table = new TableBuilder().commit({ name: 'data/a', rows: ROWS_IN_FILE });
    const blob = framed(bitmap);
    const vector = { ...table.vector('data/a.puffin', 'data/a', [0]), size: BigInt(blob.length) };
    table.put(vector.name, Buffer.concat([Buffer.from('PFA1'), blob]));
    return filesUnder(table.commit({ ...vector, rows }).save());
  });
}

export async function icebergDeleteSeeds(): Promise<Files[]> {
  const table = new TableBuilder();
  const rows = "SELECT n AS id, 'name' || n % 3 AS name FROM range(40) t(n)";
  table.commit(await table.parquet('data/a.parquet', rows));
  table.commit(
    await table.positions('data/positions.parquet', [['data/a.parquet', 3]]),
    await table.equality('data/keys.parquet', `${rows} LIMIT 2`, undefined, [1, 2]),
  );
  return [filesUnder(table.save())];
}

export async function icebergSeeds(): Promise<Files[]> {
  const wide = wideTable();
  return [wide, wide, icebergVectorSeeds()[0]!, ...(await icebergDeleteSeeds())];
}
