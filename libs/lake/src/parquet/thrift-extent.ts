/** The types of Thrift's compact protocol that Parquet uses. */
const [TRUE, FALSE, BYTE, I16, I64, DOUBLE, BINARY, LIST, STRUCT] = [1, 2, 3, 4, 6, 7, 8, 9, 12];
const LONG_LIST = 15;
const LONGEST_VARINT = 10;
/** Parquet's own structs are under ten deep. */
const DEEPEST = 32;

/**
 * Whether a whole Thrift struct starts at `start`. hyparquet allocates each list at its stated
 * length and recurses without a limit, so it is shown only structs that have passed this.
 */
export function holdsStruct(bytes: Uint8Array, start: number): boolean {
  let at = start;

  /** Infinity if it does not end. */
  function varint(): number {
    let value = 0;
    for (let digit = 0, unit = 1; digit < LONGEST_VARINT; digit++, unit *= 0x80) {
      const byte = bytes[at++] ?? 0x80;
      value += (byte & 0x7f) * unit;
      if (byte < 0x80) return value;
    }
    return Infinity;
  }

  function skip(length: number): boolean {
    at += length;
    return at <= bytes.length;
  }

  function value(type: number, depth: number): boolean {
    if (type === TRUE || type === FALSE || type === BYTE) return skip(1);
    if (type >= I16 && type <= I64) return varint() < Infinity;
    if (type === DOUBLE) return skip(8);
    if (type === BINARY) return skip(varint());
    if (depth > DEEPEST) return false;
    return type === LIST ? list(depth + 1) : type === STRUCT && struct(depth + 1);
  }

  function list(depth: number): boolean {
    const header = bytes[at++];
    if (header === undefined) return false;
    for (let left = header >> 4 === LONG_LIST ? varint() : header >> 4; left > 0; left--) {
      if (!value(header & 15, depth)) return false;
    }
    return true;
  }

  function struct(depth: number): boolean {
    for (let header = bytes[at++]; header !== undefined; header = bytes[at++]) {
      const type = header & 15;
      if (type === 0) return true;
      if (header >> 4 === 0 && varint() === Infinity) return false;
      // A field's type is also its value, if that is a boolean.
      if (type > FALSE && !value(type, depth)) return false;
    }
    return false;
  }

  return struct(0);
}
