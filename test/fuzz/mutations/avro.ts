import { readAvro } from '../../../libs/lake/src/iceberg/avro-file.js';
import { avroType } from '../../../libs/lake/src/iceberg/avro-type.js';
import {
  AVRO_CODECS,
  avroContainer,
  record,
} from '../../../libs/lake/src/iceberg/testing/avro-writer.js';
import type { Dice } from '../dice.js';
import { mutateBytes, type Mutation } from './bytes.js';
import { mutateJson } from './json.js';
import { mutateTree } from './tree.js';

interface Schema {
  fields?: { name: string; type: Schema }[];
}

const listOf = (items: unknown) => ({ type: 'array', items });

/** Each level holds the one below twice, so a short schema stands for very many values. */
function doubling(levels: number): unknown {
  if (levels === 0) return { ...record({}), name: 'r0' };
  return { ...record({ a: doubling(levels - 1), b: `r${levels - 1}` }), name: `r${levels}` };
}

/** A type, a value, and the type that it is written as if that is another. */
const ODD_FIELDS: [unknown, unknown, unknown?][] = [
  ['null', null],
  ['boolean', true],
  ['int', -1],
  ['long', 2n ** 62n],
  ['double', NaN],
  ['string', 'text'],
  ['bytes', Buffer.of(0xff)],
  [record({}), {}],
  [record({ toString: 'int' }), { toString: 1 }],
  [listOf('null'), [null]],
  [listOf('string'), ['text']],
  [listOf(record({ valueOf: 'int', toString: 'int' })), [{ valueOf: 1, toString: 1 }]],
  [listOf(record({ key: 'int', value: 'string' })), [{ key: 1, value: 'text' }]],
  [listOf(listOf('null')), Array(30_000).fill([20_000, 0]).flat(), listOf('int')],
  ...['string', 'bytes', listOf('int'), ['null', 'int']].flatMap((type) =>
    [-1n, -3n, 2n ** 31n, 2n ** 62n].map((length): [unknown, unknown, unknown] => [
      type,
      length,
      'long',
    ]),
  ),
  [{ type: 'fixed', size: 2 ** 31 - 1 }, null, 'null'],
  [{ ...record({ next: 'self' }), name: 'self' }, null, 'null'],
  [doubling(40), null, 'null'],
];

/** Takes a container apart, changes one layer of it, and packs it again with right checksums. */
export const mutateAvro: Mutation = (bytes, dice) => {
  try {
    return dice.oneIn(6) ? mutateBytes(bytes, dice) : repacked(bytes, dice);
  } catch {
    // An earlier mutation has broken it, or the schema cannot hold the new value.
    return mutateBytes(bytes, dice);
  }
};

function repacked(bytes: Buffer, dice: Dice): Buffer {
  const { meta, records } = readAvro(bytes, 2 ** 22);
  let stated = meta.get('avro.schema')!;
  const written = JSON.parse(stated);
  const layer = dice.pick(['value', 'value', 'value', 'type', 'type', 'schema', 'plain', 'packed']);
  if (layer === 'value') mutateTree(records, dice, [null]);
  if (layer === 'type') stated = retype(written, records, dice);
  if (layer === 'schema') stated = mutateJson(stated, dice);

  const type = avroType(written);
  const plain = Buffer.concat(records.map((each) => type.toBuffer(each)));
  const [codec, pack] = dice.pick(Object.entries(AVRO_CODECS));
  const packed = pack(layer === 'plain' ? mutateBytes(plain, dice) : plain);
  const data = layer === 'packed' ? mutateBytes(packed, dice) : packed;
  const header = { ...Object.fromEntries(meta), 'avro.schema': stated, 'avro.codec': codec };
  return avroContainer(header, [{ count: records.length, data }]);
}

/** Gives one field another type and value, and returns the schema that the file is to state. */
function retype(written: Schema, records: unknown[], dice: Dice): string {
  const goesDown = written.fields!.find(({ name }) => name === 'data_file' && !dice.oneIn(4));
  const [parent, holders] = goesDown
    ? [goesDown.type, records.map((each) => (each as { data_file: unknown }).data_file)]
    : [written, records];
  const chosen = dice.pick(parent.fields!);
  const [type, value, writtenAs = type] = dice.pick(ODD_FIELDS);
  const wrap = (inner: unknown) => (chosen.name === 'partition' ? record({ a: inner }) : inner);
  for (const holder of holders as Record<string, unknown>[]) {
    holder[chosen.name] = chosen.name === 'partition' ? { _1000: value } : value;
  }
  chosen.type = wrap(type) as Schema;
  const stated = JSON.stringify(written);
  chosen.type = wrap(writtenAs) as Schema;
  return stated;
}
