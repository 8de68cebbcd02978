import type { ColumnType, Field } from './column-types.js';
import { literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { STRICT } from './staging.js';

/**
 * The fields that have a value in some object among a query's `text`s. Spark takes a field for text if
 * one stray value is no object, so within the known structs it is asked again, about the objects alone.
 */
export async function inferFields(
  spark: Spark,
  texts: string,
  known: readonly Field[],
  seen?: readonly Field[],
): Promise<Field[]> {
  const objects = `SELECT text FROM (${texts}) WHERE text RLIKE '^\\\\s*\\\\{'`;
  const options = { ...STRICT, mode: 'DROPMALFORMED', dropFieldIfAllNull: 'true' };
  const types = new Map(known.map(({ name, type }) => [name.toLowerCase(), type]));
  const fields: Field[] = [];
  for (const { name, type } of seen ?? (await spark.call('infer', objects, options)).fields) {
    const member = `try_element_at(from_json(text, 'map<string, string>'), ${literal(name)})`;
    const members = `SELECT ${member} AS text FROM (${objects})`;
    fields.push({
      name,
      type: await inferType(spark, members, types.get(name.toLowerCase()), type),
    });
  }
  return fields;
}

async function inferType(
  spark: Spark,
  texts: string,
  known: ColumnType | undefined,
  seen: ColumnType,
): Promise<ColumnType> {
  if (known === undefined || typeof known === 'string' || known.type === 'map') return seen;
  const alike = typeof seen === 'string' ? null : seen;
  if (known.type === 'struct') {
    const fields = alike?.type === 'struct' ? alike.fields : undefined;
    return { type: 'struct', fields: await inferFields(spark, texts, known.fields, fields) };
  }
  const elements = `SELECT explode(from_json(text, 'array<string>')) AS text FROM (${texts})`;
  const element = alike?.type === 'array' ? alike.elementType : 'string';
  return {
    type: 'array',
    elementType: await inferType(spark, elements, known.elementType, element),
  };
}
