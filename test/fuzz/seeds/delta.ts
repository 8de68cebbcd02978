import {
  add,
  column,
  logName,
  metaData,
  protocol,
  remove,
  struct,
} from '../../../libs/lake/src/delta/testing/log.js';
import { parquetOf } from '../../../libs/lake/src/parquet/testing/query-file.js';
import type { Files } from '../case.js';
import { framed } from '../mutations/deletion-vector.js';
import { BITMAPS, ROWS_IN_FILE } from './bitmaps.js';
import { jsonLines } from './openlineage.js';

const INLINE_VECTOR = {
  storageType: 'i',
  pathOrInlineDv: '^Bg9^0rr910000000000iXQKl0rr91000625c8Xg000c42(<@9',
  sizeInBytes: 38,
  cardinality: 3,
};

export function deltaLogSeeds(): Files[] {
  const widened = { 'delta.typeChanges': [{ fromType: 'float', toType: 'double' }] };
  const fields = [
    column('id', 'long'),
    column('price', 'decimal(10,2)'),
    column('weight', 'double', widened),
    column('day', 'date'),
    column('at', 'timestamp'),
    column('buyer', struct(column('home', struct(column('city', 'string'))))),
    column('tags', {
      type: 'map',
      keyType: 'string',
      valueType: { type: 'array', elementType: 'byte' },
    }),
  ];
  const values = {
    id: 1,
    price: 1.5,
    weight: 0.1,
    at: '2024-03-15T10:00:00.000Z',
    buyer: { home: { city: 'Rio' } },
  };
  const stats = { numRecords: 10, minValues: values, maxValues: values, nullCount: { id: 0 } };
  const partitionValues = { day: '2024-03-15' };
  const plain = metaData(fields, {
    partitionColumns: ['day'],
    configuration: { owner: 'shop' },
    createdTime: 1,
  });
  const physical = { 'delta.columnMapping.id': 1, 'delta.columnMapping.physicalName': 'col-1' };
  const mapped = metaData([column('id', 'long', physical)], {
    configuration: { 'delta.columnMapping.mode': 'id' },
  });
  return [
    {
      [logName(0)]: jsonLines([
        protocol('deletionVectors'),
        plain,
        add('a%20b', stats, { partitionValues }),
      ]),
      [logName(1)]: jsonLines([
        { commitInfo: { timestamp: 2 } },
        remove('a%20b'),
        add('a%20b', stats, { partitionValues, deletionVector: INLINE_VECTOR }),
      ]),
    },
    {
      [logName(4, `checkpoint.${'a'.repeat(36)}.json`)]: jsonLines([
        protocol('columnMapping'),
        mapped,
        add('a'),
      ]),
      [logName(4, 'crc')]: jsonLines([{ numFiles: 1, tableSizeBytes: 100 }]),
      '_delta_log/_last_checkpoint': jsonLines([{ version: 4, numOfAddFiles: 1 }]),
    },
  ];
}

/** No commit stands beside them, so a reader cannot pass over a damaged one. */
export async function deltaCheckpointSeeds(): Promise<Files[]> {
  const { schemaString } = metaData([column('a', 'long'), column('b', 'date')]).metaData;
  const query = `
    SELECT {minReaderVersion: 3, readerFeatures: ['deletionVectors']} AS protocol
    UNION ALL BY NAME
    SELECT {id: 'one', schemaString: '${schemaString}', configuration: MAP {'owner': 'shop'}} AS metaData
    UNION ALL BY NAME
    SELECT {path: 'part-' || n, size: n, dataChange: true, partitionValues: MAP {'k': 'v'},
      stats_parsed: {numRecords: 5, minValues: {a: n, b: DATE '2024-03-15'}}} AS add FROM range(30) t(n)`;
  const seeds: Files[] = [];
  for (const codec of ['uncompressed', 'snappy', 'gzip', 'zstd', 'brotli', 'lz4_raw']) {
    for (const version of codec === 'uncompressed' ? ['v1', 'v2', 'v1', 'v2'] : ['v1']) {
      const file = await parquetOf(query, `COMPRESSION ${codec}, PARQUET_VERSION ${version}`);
      seeds.push({ [logName(9, 'checkpoint.parquet')]: file });
    }
  }
  return seeds;
}

export function deltaVectorSeeds(): Files[] {
  return BITMAPS.map(({ bitmap, rows }) => {
    const place = { storageType: 'p', pathOrInlineDv: 'deleted.bin', offset: 1 };
    const deletionVector = { ...place, sizeInBytes: bitmap.length, cardinality: rows };
    const file = add('a', { numRecords: ROWS_IN_FILE }, { deletionVector });
    return {
      [logName(0)]: jsonLines([protocol('deletionVectors'), metaData(), file]),
      'deleted.bin': Buffer.concat([Buffer.of(1), framed(bitmap)]),
    };
  });
}
