import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetReadObjects } from 'hyparquet';
import { describe, expect, it } from 'vitest';
import { LakeError } from '../lake-error.js';
import { newWork } from '../storage/work.js';
import { openParquet } from './parquet-file.js';
import { loadRowGroup } from './row-group.js';
import { fault, folderOf, localStorage } from './testing/folder.js';
import { int32, PHYSICAL } from './testing/footer-file.js';
import { parquetOf } from './testing/query-file.js';
import { encode } from './testing/thrift-writer.js';

const [DICTIONARY, DELTA, DELTA_LENGTHS, DELTA_BYTES] = [8, 5, 6, 7];
const [DECIMAL, INTEGER] = [5, 10];
const [GZIP, LZ4, LZ4_RAW] = [2, 5, 7];
const ONE_VALUE_SHORT = Buffer.from('02000000040107000000', 'hex');

async function open(file: Buffer) {
  const location = join(folderOf({ a: file }), 'a');
  return openParquet(localStorage(), { location, bytes: file.length }, newWork());
}

async function rowsOf(file: Buffer, order = (chunks) => chunks) {
  const parquet = await open(file);
  const group = parquet.metadata.row_groups[0]!;
  return parquetReadObjects(
    await loadRowGroup(parquet, { ...group, columns: order(group.columns) }),
  );
}

/** Two rows of one optional integer. The body starts with levels that say that both are there. */
function pageFile({
  body = '02000000 0401 07000000 08000000',
  count = 2,
  encoding = 0,
  codec = 0,
  size = undefined as number | undefined,
  offset = 4n,
  before = Buffer.alloc(0),
  element = {},
  type = PHYSICAL.INT32 as number,
}) {
  const bytes = Buffer.from(body.replaceAll(' ', ''), 'hex');
  const header = { 1: 0, 2: size ?? bytes.length, 3: bytes.length, 5: { 1: count, 2: encoding } };
  const page = Buffer.concat([before, Buffer.from(encode(header)), bytes]);
  const chunk = { 1: type, 3: ['a'], 4: codec, 5: 2n, 7: BigInt(page.length), 9: offset };
  const schema = [
    { 4: 'schema', 5: 1 },
    { 1: type, 3: 1, 4: 'a', ...element },
  ];
  const footer = Buffer.from(encode({ 2: schema, 3: 2n, 4: [{ 1: [{ 3: chunk }], 3: 2n }] }));
  return Buffer.concat([
    Buffer.from('PAR1'),
    page,
    footer,
    int32(footer.length),
    Buffer.from('PAR1'),
  ]);
}

describe('a row group', () => {
  const query = `SELECT n, 'k' || n % 3 AS few, 'v' || n AS many, n % 2 = 0 AS even,
    CASE WHEN n % 5 > 0 THEN {list: [n, NULL], share: n / 2} END AS nested FROM range(3000) t(n)`;

  it.each([
    ...['snappy', 'gzip', 'zstd', 'brotli', 'lz4_raw'].map((codec) => `COMPRESSION ${codec}`),
    'PARQUET_VERSION v2',
  ])('is read with %s, in whatever order its chunks lie', async (options) => {
    const rows = await rowsOf(await parquetOf(query, options), (chunks) => chunks.toReversed());
    const nested = { list: [2999n, null], share: 1499.5 };
    expect(rows.at(-1)).toEqual({ n: 2999n, few: 'k2', many: 'v2999', even: false, nested });
  });

  it('is read from a page that is sound', async () => {
    expect(await rowsOf(pageFile({}))).toEqual([{ a: 7 }, { a: 8 }]);
  });

  it.each([LZ4, LZ4_RAW])('is read past an empty dictionary in codec %d', async (codec) => {
    const before = Buffer.from([...encode({ 1: 2, 2: 0, 3: 1, 7: { 1: 0, 2: 0 } }), 0]);
    const nulls = { body: '70 02000000 0400 00', size: 7, encoding: DICTIONARY };
    expect(await rowsOf(pageFile({ ...nulls, codec, before }))).toEqual([{ a: null }, { a: null }]);
  });

  it.each([
    ['an impossible count', { count: 2 ** 31 - 1 }],
    ['fewer values than its row group has rows', { count: 1 }],
    ['fewer values than it states', { body: ONE_VALUE_SHORT.toString('hex') }],
    [
      'fewer values than it states',
      { body: gzipSync(ONE_VALUE_SHORT).toString('hex'), codec: GZIP, size: 10 },
    ],
    [
      'fewer values than it states',
      { body: '02000000 0401 00000000 02000000 61', type: PHYSICAL.BYTE_ARRAY },
    ],
    [
      'fewer values than it states',
      { before: Buffer.from([...encode({ 1: 2, 2: 4, 3: 4, 7: { 1: 2, 2: 0 } }), 7, 0, 0, 0]) },
    ],
    [
      'a value of an impossible length',
      { body: '02000000 0401 8001 01 02 08 00 00 61', encoding: DELTA_LENGTHS },
    ],
    ['an impossible unpacked size', { size: 2 ** 31 - 1 }],
    ['an impossible size of levels', { body: 'ffffff7f 0401' }],
    ['a run of an impossible length', { body: '06000000 feffffff0f01' }],
    [
      'a run of an impossible length',
      { body: '02000000 0401 01 feffffff0f00', encoding: DICTIONARY },
    ],
    ['values of more than 32 bits', { body: '02000000 0401 ff 0400', encoding: DICTIONARY }],
    [
      'blocks of an impossible size',
      { body: '02000000 0401 8001 ffffffff0f 02 00', encoding: DELTA },
    ],
    [
      'a value of an impossible length',
      { body: `02000000 0401 ${'8001 01 02 feffffff07 00 00'.repeat(2)}`, encoding: DELTA_BYTES },
    ],
    ['pages cannot be decoded', { body: '00000000 fffffff8 00', codec: LZ4 }],
    ['damaged Parquet footer', { offset: -4n }],
    ['damaged Parquet footer', { element: { 6: DECIMAL, 8: 9n } }],
    ['damaged Parquet footer', { element: { 10: { [INTEGER]: { 1: 32, 2: 1n } } } }],
  ])('is refused before it is decoded: %s', async (cause, page) => {
    await expect(rowsOf(pageFile(page))).rejects.toMatchObject(fault('corrupt', RegExp(cause)));
  });

  it("fails with the store's own error if a read does", async () => {
    const parquet = await open(pageFile({}));
    const slice = () => Promise.reject(new LakeError('unreachable', 'The store is silent'));
    const failing = { ...parquet, buffer: { ...parquet.buffer, slice } };
    const loading = loadRowGroup(failing, parquet.metadata.row_groups[0]!);
    await expect(loading).rejects.toMatchObject(fault('unreachable'));
  });
});
