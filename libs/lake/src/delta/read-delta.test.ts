import { describe, expect, it } from 'vitest';
import { isDelta } from './read-delta.js';
import { add, column, metaData, protocol, read, refusal, tableWith } from './testing/log.js';

const created = [protocol(), metaData()];

describe('readDelta', () => {
  it('knows a table by its log folder', () => {
    expect(isDelta({ files: [], folders: ['s3://b/t/x=1', 's3://b/t/_delta_log'] })).toBe(true);
    expect(isDelta({ files: [], folders: ['s3://b/t/old_delta_log'] })).toBe(false);
  });

  it('gives times and properties', async () => {
    const table = tableWith(
      [
        protocol(),
        metaData(undefined, { createdTime: 5, configuration: { owner: 'x', no: null } }),
      ],
      [{ commitInfo: { timestamp: 8, inCommitTimestamp: 9 } }],
    );
    const snapshot = await table.read();
    expect(snapshot).toMatchObject({ format: 'delta', createdAt: 5, writtenAt: 9, obstacle: null });
    expect(snapshot.properties).toEqual({ owner: 'x' });
  });

  it('gives another id after a write, a re-creation or a rewritten history', async () => {
    const tables = [
      tableWith([...created, add('a')]),
      tableWith([...created, add('a')], [metaData([column('b', 'long')])]),
      tableWith([protocol(), metaData(undefined, { id: 'two' }), add('a')]),
      tableWith([...created, add('b')]),
    ];
    const ids = await Promise.all(tables.map(async (table) => (await table.read()).id));
    expect(new Set(ids).size).toBe(4);
    expect(ids[0]).toMatch(/^[0-9a-f]{32}$/);
    expect((await tables[0].read()).id).toBe(ids[0]);
  });

  it.each([
    ['x=A%252FA/a%20b+c', '<lake>/table/x=A%2FA/a b+c'],
    ['t=10:00/a', '<lake>/table/t=10:00/a'],
    ['../source/a', '<lake>/source/a'],
    ['/data/a%20b', '/data/a b'],
    ['file:/data/a%2520b', '/data/a%20b'],
    ['file:///data/a', '/data/a'],
    ['s3a://bucket/source/a%3Fb', 's3://bucket/source/a?b'],
  ])('finds %s at %s', async (path, location) => {
    const table = tableWith([...created, add(path)]);
    expect((await table.read()).files[0].location).toBe(location.replace('<lake>', table.lake));
  });

  it('refuses files in a store that it cannot read', async () => {
    const table = tableWith([...created, add('hdfs://node/a')]);
    await expect(table.read()).rejects.toMatchObject(refusal('unsupported', 'hdfs'));
  });

  it('refuses one file under two paths', async () => {
    const table = tableWith([...created, add('a'), add('../table/a')]);
    await expect(table.read()).rejects.toMatchObject(refusal('corrupt', 'two paths'));
  });

  it.each([null, '{"numRec', '{"numRecords":-1}', '{"minValues":{"a":1}}'])(
    'guesses no count for a vanished file with the statistics %s',
    async (stats) => {
      const table = tableWith([...created, add('gone.parquet', stats)]);
      await expect(table.read()).rejects.toMatchObject(refusal('missing', 'gone.parquet'));
    },
  );

  it('reads no footer outside the allowed locations', async () => {
    const table = tableWith([...created, add('../other/a', null)]).write('../other/a', 'text');
    await expect(read(table.root, [table.root])).rejects.toMatchObject({ fault: 'forbidden' });
  });
});

describe('the protocol', () => {
  const coordinated = { 'delta.coordinatedCommits.commitCoordinator-preview': 'dynamodb' };

  it.each([
    ['reader version 4', { protocol: { minReaderVersion: 4 } }],
    ['reader feature teleport$', protocol('deletionVectors', 'teleport')],
    ['managed by a catalog', protocol('catalogManaged')],
    ['managed by a catalog', protocol('catalogOwned-preview')],
    ['managed by a catalog', metaData(undefined, { configuration: coordinated })],
    ['data files in orc', metaData(undefined, { format: { provider: 'orc' } })],
  ])('is refused by name: %s', async (words, change) => {
    const reading = tableWith(created, [change]).read();
    await expect(reading).rejects.toMatchObject(refusal('unsupported', words));
  });

  it('may have dropped a feature, and may have any for writers', async () => {
    const later = { protocol: { minReaderVersion: 1, writerFeatures: ['teleport'] } };
    const table = tableWith([protocol('teleport'), metaData()], [later]);
    expect((await table.read()).obstacle).toBeNull();
  });
});

describe('a log of an odd size', () => {
  it('is read at once with very many partition columns', async () => {
    const names = Array.from({ length: 20_000 }, (_, n) => `c${n}`);
    const fields = names.map((name) => column(name, 'long'));
    const partitionValues = Object.fromEntries(names.map((name) => [name.toUpperCase(), '1']));
    const partitioned = metaData(fields, { partitionColumns: [...names, ...names] });
    const table = tableWith([protocol(), partitioned, add('a', undefined, { partitionValues })]);
    const { files, obstacle } = await table.read();
    expect([files[0].constants.size, obstacle]).toEqual([20_000, null]);
  });
});
