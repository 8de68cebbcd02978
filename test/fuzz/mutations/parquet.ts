import { decode, encode } from '../../../libs/lake/src/parquet/testing/thrift-writer.js';
import type { Dice } from '../dice.js';
import { mutateBytes, overwriteBytes, spliced, type Mutation } from './bytes.js';
import { mutateTree } from './tree.js';

const OTHER_TYPES = [undefined, true, 1, 1n, Buffer.from('text'), [1], {}];

/** The fields of parquet.thrift that place a column chunk. */
const [ROW_GROUPS, COLUMNS, META_DATA] = [4, 1, 3];
const [PACKED_SIZE, DATA_PAGE, DICTIONARY_PAGE] = [7, 9, 11];
const PAGE_SIZE = 3;

/** Changes the footer or a page, and keeps the lengths that lead a reader to the change. */
export const mutateParquet: Mutation = (bytes, dice) => {
  try {
    return dice.pick([mutateBytes, mutateFooter, mutateFooter, mutatePage, mutatePage])(
      bytes,
      dice,
    );
  } catch {
    // An earlier mutation has broken it.
    return mutateBytes(bytes, dice);
  }
};

const mutateFooter: Mutation = (bytes, dice) => {
  const start = footerStart(bytes);
  if (dice.oneIn(3)) return withFooter(bytes, start, mutateBytes(bytes.subarray(start, -8), dice));
  const { struct } = decode(bytes, start);
  mutateTree(struct, dice, OTHER_TYPES);
  return withFooter(bytes, start, Buffer.from(encode(struct)));
};

/** The changed chunk goes after all others, so that no other offset moves. */
function mutatePage(bytes: Buffer, dice: Dice): Buffer {
  const start = footerStart(bytes);
  const footer = decode(bytes, start).struct;
  const group = dice.pick(footer[ROW_GROUPS] as Record<number, object[]>[]);
  const meta = (dice.pick(group[COLUMNS]!) as Record<number, Record<number, unknown>>)[META_DATA]!;
  const first = Number(meta[DICTIONARY_PAGE] || meta[DATA_PAGE]);
  const chunk = bytes.subarray(first, first + Number(meta[PACKED_SIZE]));
  const at = dice.pick([0, Number(meta[DATA_PAGE]) - first]);
  const { struct: header, end } = decode(chunk, at);
  const body = chunk.subarray(end, end + Number(header[PAGE_SIZE]));

  const isInHeader = dice.oneIn(2);
  if (isInHeader) mutateTree(header, dice, OTHER_TYPES);
  const page = [Buffer.from(encode(header)), isInHeader ? body : overwriteBytes(body, dice)];
  const changed = spliced(chunk, at, end + body.length, Buffer.concat(page));
  meta[PACKED_SIZE] = BigInt(changed.length);
  meta[DATA_PAGE] = BigInt(start);
  meta[DICTIONARY_PAGE] = undefined;
  const data = Buffer.concat([bytes.subarray(0, start), changed]);
  return withFooter(data, data.length, Buffer.from(encode(footer)));
}

function footerStart(bytes: Buffer): number {
  return bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
}

function withFooter(bytes: Buffer, start: number, footer: Buffer): Buffer {
  const trailer = Buffer.from('....PAR1');
  trailer.writeUInt32LE(footer.length);
  return Buffer.concat([bytes.subarray(0, start), footer, trailer]);
}
