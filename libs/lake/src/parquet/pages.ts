import type { ColumnMetaData, CompressionCodec, Compressors, SchemaTree } from 'hyparquet';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { unpack, type Codec } from '../codecs/unpack.js';
import { LakeError } from '../lake-error.js';
import { checkLevels, checkValues, damaged, LARGEST_PAGE, readerOf } from './page-encodings.js';
import { holdsStruct } from './thrift-extent.js';

type PageHeader = ReturnType<typeof parquetHeader>;

/** Of one list or map column in a row group. */
const MOST_VALUES = 100_000_000;

const within =
  (codec: Codec) =>
  (data: Uint8Array, size: number): Uint8Array => {
    try {
      // A copy, since hyparquet reads on past the end of a view, into whatever shares its memory.
      return new Uint8Array(unpack(codec, data, size));
    } catch {
      throw damaged(`${codec} data that does not unpack to its stated size`);
    }
  };

/** Unlike hyparquet's own, each stops at the size that the page states. */
export const COMPRESSORS: Compressors = {
  SNAPPY: within('snappy'),
  GZIP: within('gzip'),
  BROTLI: within('brotli'),
  ZSTD: within('zstd'),
  LZ4: (data, size) => (isForward(data) && size > 0 ? decompressLz4 : unpackLz4Block)(data, size),
  LZ4_RAW: unpackLz4Block,
};

/** hyparquet fails on the block that stands for nothing, such as the dictionary of a column of NULLs. */
function unpackLz4Block(data: Uint8Array, size: number): Uint8Array {
  return size === 0 ? new Uint8Array() : decompressLz4Raw(data, size);
}

/** Hadoop's LZ4 frames state their lengths, and hyparquet would follow a negative one in a circle. */
function isForward(data: Uint8Array): boolean {
  const { view } = readerOf(data);
  for (let at = 0; at + 8 < data.length; at += 8 + view.getInt32(at + 4)) {
    if (view.getInt32(at + 4) < 0) return false;
  }
  return true;
}

/** Refuses a column chunk unless each count and size in its pages agrees with the bytes and the footer. */
export function checkPages(
  chunk: Uint8Array,
  meta: ColumnMetaData,
  path: SchemaTree[],
  rows: number,
): void {
  const isList = getMaxRepetitionLevel(path) > 0;
  let left = isList ? Math.min(Number(meta.num_values), MOST_VALUES) : rows;
  const reader = readerOf(chunk);
  let values = 0;
  // As hyparquet does, it stops at the last row of a top-level column and reads any other to its end.
  while (reader.offset < chunk.length - 1 && (left > 0 || isList || path.length > 2)) {
    if (!holdsStruct(chunk, reader.offset)) throw damaged('a malformed header');
    const header = parquetHeader(reader);
    const start = reader.offset;
    reader.offset += upTo(chunk.length - start, header.compressed_page_size, 'size');
    upTo(LARGEST_PAGE, header.uncompressed_page_size, 'unpacked size');
    const count = checkPage(chunk.subarray(start, reader.offset), header, meta, path, left);
    left -= count;
    values += count;
  }
  if (values < rows)
    throw new LakeError('corrupt', 'it has fewer values than its row group has rows');
}

/** Gives the page's count of values, NULLs included. */
function checkPage(
  stored: Uint8Array,
  header: PageHeader,
  { codec, type }: ColumnMetaData,
  path: SchemaTree[],
  left: number,
): number {
  const { data_page_header: first, data_page_header_v2: second } = header;
  const size = header.uncompressed_page_size;
  const column = { type, length: path.at(-1)?.element.type_length ?? 0 };
  const highest = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)] as const;

  if (header.type === 'DICTIONARY_PAGE') {
    const bytes = plain(stored, size, codec);
    const most = type === 'BOOLEAN' ? 2 : bytes.length;
    checkValues(
      bytes,
      'PLAIN',
      column,
      upTo(most, header.dictionary_page_header?.num_values, 'count'),
    );
    return 0;
  }
  if (header.type === 'DATA_PAGE' && first) {
    const count = upTo(left, first.num_values, 'count');
    let rest = plain(stored, size, codec);
    let present = count;
    for (const level of highest.filter((each) => each > 0)) {
      const length = rest.length < 4 ? NaN : readerOf(rest).view.getUint32(0, true);
      const end = 4 + upTo(rest.length - 4, length, 'size of levels');
      present = checkLevels(rest.subarray(4, end), level, count);
      rest = rest.subarray(end);
    }
    checkValues(rest, first.encoding, column, present);
    return count;
  }
  if (header.type !== 'DATA_PAGE_V2' || !second) throw damaged('a header of an unknown kind');

  const count = upTo(left, second.num_values, 'count');
  upTo(count, second.num_rows, 'count of rows');
  const middle = upTo(stored.length, second.repetition_levels_byte_length, 'size of levels');
  const end =
    middle + upTo(stored.length - middle, second.definition_levels_byte_length, 'size of levels');
  checkLevels(stored.subarray(0, middle), highest[0], count);
  const present = checkLevels(stored.subarray(middle, end), highest[1], count);
  const nulls = upTo(count, second.num_nulls, 'count of NULLs');
  const isFlat = highest[1] === 0 || (path.length === 2 && highest[0] === 0);
  if (isFlat && present !== count - nulls) throw damaged('another count of NULLs than it states');
  const isPacked = second.is_compressed !== false && size !== end;
  const rest = isPacked ? plain(stored.subarray(end), size - end, codec) : stored.subarray(end);
  checkValues(rest, second.encoding, column, present);
  return count;
}

function plain(stored: Uint8Array, size: number, codec: CompressionCodec): Uint8Array {
  return decompressPage(stored, upTo(LARGEST_PAGE, size, 'unpacked size'), codec, COMPRESSORS);
}

function upTo(most: number, stated: unknown, what: string): number {
  if (Number.isInteger(stated) && Number(stated) >= 0 && Number(stated) <= most) {
    return Number(stated);
  }
  throw damaged(`an impossible ${what}`);
}
