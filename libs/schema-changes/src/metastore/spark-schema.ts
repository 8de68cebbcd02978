import { LIMITS } from '@twinlake/contracts';
import {
  Refusal,
  TOO_DEEP_PROBLEM,
  check,
  isRecord,
  readList,
  within,
  type SchemaField,
} from '@twinlake/openlineage';
import { z } from 'zod';
import { embeddedObject, numberOf } from '../members.js';
import type { Message } from '../notice.js';
import { MEMBERS } from './hive-type.js';

const KEY = 'spark.sql.sources.schema';

const memberSchema = z.object({ name: z.string(), type: z.unknown() });

/** The schema that Spark keeps in a table's parameters, partition columns included, if any. */
export function readSparkSchema(parameters: Message): SchemaField[] {
  const json = parameters[KEY] ?? joinParts(parameters);
  return json === '' ? [] : within(KEY, () => membersOf(embeddedObject(json), 0));
}

function joinParts(parameters: Message): string {
  const count = numberOf(parameters[`${KEY}.numParts`] ?? 0);
  let json = '';
  for (let index = 0; index < count; index++) {
    const key = `${KEY}.part.${index}`;
    json += within(key, () => check(z.string(), parameters[key]));
  }
  return json;
}

function membersOf(struct: Message, depth: number): SchemaField[] {
  return readList('fields', struct.fields, (member) => {
    const { name, type } = check(memberSchema, member);
    return fieldOf(name, type, depth + 1);
  });
}

function fieldOf(name: string, type: unknown, depth: number): SchemaField {
  if (depth > LIMITS.nesting) throw new Refusal(TOO_DEEP_PROBLEM);
  if (!isRecord(type)) return { name, type: typeof type === 'string' ? type : undefined };
  const kind = type.type;
  if (kind === 'struct') return { name, type: kind, fields: membersOf(type, depth) };
  if (kind !== 'array' && kind !== 'map') return { name };

  const types = kind === 'array' ? [type.elementType] : [type.keyType, type.valueType];
  const fields = MEMBERS[kind].map((member, index) => fieldOf(member, types[index], depth + 1));
  return { name, type: kind, fields };
}
