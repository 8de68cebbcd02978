import { sqlOf, type ColumnType } from './column-types.js';
import { asWritten, unmarked } from './fractions.js';
import { literal } from './spark-sql.js';

const INTEGERS = ['byte', 'short', 'integer', 'long'];
const DAY = String.raw`^\s*\d{4}-\d\d?-\d`;
const SUFFIXED = String.raw`[\d.][dDfF]\s*$`;

/**
 * SQL that makes a value of the type from a JSON value's text, or NULL. Spark's own cast takes a
 * struct by position and fails it whole, so objects and lists are opened one level at a time.
 */
export function cast(text: string, type: ColumnType, depth = 0): string {
  if (typeof type === 'string') return castPrimitive(text, type);
  const [whole, part] = [`whole${depth}`, `part${depth}`];
  const inner = (value: string, of: ColumnType): string => cast(value, of, depth + 1);
  if (type.type === 'array')
    return `transform(${opened(text, type)}, ${part} -> ${inner(part, type.elementType)})`;
  if (type.type === 'map') {
    const values = `transform_values(${opened(text, type)}, (${whole}, ${part}) -> ${inner(part, type.valueType)})`;
    return `try_cast(${values} AS ${sqlOf(type)})`;
  }
  const members = type.fields.map(
    ({ name, type: of }) => `${literal(name)}, ${inner(member(whole, name), of)}`,
  );
  return bound(
    opened(text, type),
    whole,
    `if(${whole} IS NULL, NULL, named_struct(${members.join(', ')}))`,
  );
}

/** SQL that counts the values which `cast` turns into NULL. */
export function losses(text: string, type: ColumnType, depth = 0): string {
  if (typeof type === 'string')
    return `int(${text} IS NOT NULL AND ${castPrimitive(text, type)} IS NULL)`;
  const [whole, part, sum] = [`whole${depth}`, `part${depth}`, `sum${depth}`];
  const inner = (value: string, of: ColumnType): string => losses(value, of, depth + 1);
  const added = (list: string, each: string): string =>
    `aggregate(${list}, 0, (${sum}, ${part}) -> ${sum} + ${each})`;
  let within: string;
  if (type.type === 'array') within = added(whole, inner(part, type.elementType));
  else if (type.type === 'map') within = added(`map_values(${whole})`, inner(part, type.valueType));
  else {
    const each = type.fields.map((field) => inner(member(whole, field.name), field.type));
    within = added(`array(${each.join(', ')})`, part);
  }
  return bound(
    opened(text, type),
    whole,
    `if(${whole} IS NULL, int(${text} IS NOT NULL), ${within})`,
  );
}

function castPrimitive(value: string, type: string): string {
  if (type === 'string') return asWritten(value);
  const text = unmarked(value);
  const direct = `try_cast(${text} AS ${type})`;
  // Spark would take 123456 for a year, and the text 12f for a number.
  if (/^(date|timestamp)/.test(type)) return `if(${value} RLIKE ${literal(DAY)}, ${direct}, NULL)`;
  if (/^(double|float)/.test(type))
    return `if(${value} RLIKE ${literal(SUFFIXED)}, NULL, ${direct})`;
  if (!INTEGERS.includes(type)) return direct;
  // Many writers give a whole number as 7.0. Spark's cast would refuse that text, and cut 7.5 short.
  const number = `try_cast(${text} AS decimal(38, 18))`;
  return `coalesce(${direct}, if(${number} % 1 = 0, try_cast(${number} AS ${type}), NULL))`;
}

/** One level of a list or an object, with each member as text. NULL if the value is of another kind. */
function opened(text: string, { type }: Exclude<ColumnType, string>): string {
  if (type === 'array') return `from_json(${text}, 'array<string>')`;
  const members = `from_json(${text}, 'map<string, string>')`;
  return type === 'map' ? members : `transform_keys(${members}, (key, value) -> lower(key))`;
}

function member(object: string, name: string): string {
  return `try_element_at(${object}, lower(${literal(name)}))`;
}

/** Spark has no `let`, and would parse the value again for each use. */
function bound(value: string, name: string, body: string): string {
  return `transform(array(${value}), ${name} -> ${body})[0]`;
}
