import { gzipSync } from 'node:zlib';
import {
  apiary,
  debezium,
  hiveMessage,
  notification,
  SECOND,
  tableChange,
  thriftTable,
} from '../../../libs/schema-changes/src/testing/messages.js';
import type { Files } from '../case.js';
import { jsonLines } from './openlineage.js';

const seedOf = (message: object): Files => ({ events: jsonLines([message]) });

export function debeziumSeeds(): Files[] {
  const created = tableChange('CREATE', '"shop"."orders"', ['id', 'total']);
  const renamed = tableChange('ALTER', '"shop"."sales"', ['id', 'total']);
  const ddl = "/* moved */ ALTER TABLE `shop`.`orders` COMMENT 'old', RENAME TO `sales`";
  const lsn = { change_lsn: '00000025:00000d98:00a2', file: undefined, snapshot: true };
  return [
    debezium([created, tableChange('DROP', 'shop.old')]),
    { schema: {}, payload: debezium([renamed], { table: 'orders,sales' }, { ddl }) },
    debezium([created], { connector: 'sqlserver', schema: 'dbo', ...lsn }),
    {
      source: { server: 'till' },
      position: { ts_sec: SECOND, scn: '1234567' },
      ddl: 'RENAME TABLE orders TO sales',
      tableChanges: [{ ...renamed, previousId: '"shop"."orders"' }],
    },
  ].map(seedOf);
}

export const TYPE_STRINGS = [
  'array<struct<sku:string,`a``b`:decimal(10, 2),tags:map<string,array<int>>>>',
  'uniontype<int,struct<at:timestamp with local time zone>,varchar(20)>',
];

export function withColumnType(type: string): Files {
  const tableObjJson = thriftTable('orders', { columns: ['id', `item ${type}`] });
  return seedOf(notification('CREATE_TABLE', { tableObjJson }));
}

export function metastoreSeeds(): Files[] {
  const table = { columns: ['id', `item ${TYPE_STRINGS[0]}`], partitions: ['day date'] };
  const before = thriftTable('orders', { ...table, location: 's3a://key:secret@lake/orders' });
  const after = thriftTable('sales', { ...table, location: 'hdfs://nn:8020/sales' });
  const items = {
    type: 'array',
    elementType: { type: 'struct', fields: [{ name: 'sku', type: 'string' }] },
  };
  const bySpark = thriftTable('orders', {
    columns: ['col array<string>'],
    serdeParameters: { path: 's3://lake/orders' },
    parameters: {
      'spark.sql.sources.provider': 'parquet',
      'spark.sql.sources.schema.numParts': '1',
      'spark.sql.sources.schema.part.0': JSON.stringify({
        fields: [{ name: 'items', type: items }],
      }),
    },
  });
  const packed = notification('CREATE_TABLE', { tableObjJson: before });
  const moved = {
    tableLocation: 's3://lake/b',
    oldTableLocation: 's3://lake/a',
    oldTableName: 'a',
  };
  return [
    notification('ALTER_TABLE', { tableObjBeforeJson: before, tableObjAfterJson: after }),
    { ...packed, message: gzipSync(packed.message).toString('base64') },
    hiveMessage({ tableObjJson: bySpark, files: [] }),
    hiveMessage({ tableObjJson: JSON.parse(bySpark), eventType: 'CREATE_TABLE' }),
    hiveMessage({ tableObjJson: before }),
    {
      Type: 'Notification',
      Timestamp: '2024-03-15T10:00:00Z',
      Message: JSON.stringify(apiary('ALTER_TABLE', moved)),
    },
  ].map(seedOf);
}
