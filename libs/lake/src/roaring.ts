import { LakeError } from './lake-error.js';

const WITHOUT_RUNS = 12346;
const WITH_RUNS = 12347;
const LONGEST_ARRAY = 4096;
const BITSET_BYTES = 8192;
/** A bucket with a higher key holds numbers that a double cannot. */
const HIGHEST_BUCKET = 2 ** 21 - 1;

interface Container {
  kind: 'array' | 'bitset' | 'runs';
  /** What its 16-bit values are added to. */
  base: number;
  count: number;
  start: number;
}

/**
 * The members, ascending, of a bitmap in the portable 64-bit form of the Roaring format
 * specification. A bitmap with more than `atMost` members is refused as corrupt before any is
 * unpacked. The Roaring packages for Node are native, or read only the 32-bit form.
 */
export function readRoaring64(bytes: Uint8Array, atMost: number): Float64Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const containers = containersOf(view);
  const count = containers.reduce((sum, container) => sum + container.count, 0);
  if (count > atMost) throw damagedVector(`it lists more than ${atMost} rows`);
  const members = new Float64Array(count);
  let filled = 0;
  let last = -1;
  for (const container of containers) {
    const end = filled + container.count;
    unpack(view, container, (value) => {
      const member = container.base + value;
      if (member <= last || value > 0xffff) throw damagedVector('its rows are out of order');
      if (filled === end) throw damagedVector('it miscounts its rows');
      members[filled++] = last = member;
    });
    if (filled !== end) throw damagedVector('it miscounts its rows');
  }
  return members;
}

function containersOf(view: DataView): Container[] {
  const containers: Container[] = [];
  let at = 0;
  const take = (length: number): number => {
    if (at + length > view.byteLength) throw damagedVector('it is cut short');
    at += length;
    return at - length;
  };
  for (let buckets = view.getBigUint64(take(8), true); buckets > 0; buckets--) {
    const bucket = view.getUint32(take(4), true);
    if (bucket > HIGHEST_BUCKET) throw damagedVector('it lists a row that no file can have');
    const cookie = view.getUint32(take(4), true);
    const mayRun = (cookie & 0xffff) === WITH_RUNS;
    if (!mayRun && cookie !== WITHOUT_RUNS) throw damagedVector('it is not a Roaring bitmap');
    const size = mayRun ? (cookie >>> 16) + 1 : view.getUint32(take(4), true);
    const runFlags = take(mayRun ? Math.ceil(size / 8) : 0);
    const headers = take(4 * size);
    // The containers' offsets, which a reader that goes from first to last does not need.
    if (!mayRun || size >= 4) take(4 * size);
    for (let index = 0; index < size; index++) {
      const base = bucket * 2 ** 32 + view.getUint16(headers + 4 * index, true) * 2 ** 16;
      const count = view.getUint16(headers + 4 * index + 2, true) + 1;
      if (mayRun && (view.getUint8(runFlags + (index >> 3)) >> (index & 7)) & 1) {
        const start = take(2);
        take(4 * view.getUint16(start, true));
        containers.push({ kind: 'runs', base, count, start });
      } else if (count > LONGEST_ARRAY) {
        containers.push({ kind: 'bitset', base, count, start: take(BITSET_BYTES) });
      } else {
        containers.push({ kind: 'array', base, count, start: take(2 * count) });
      }
    }
  }
  if (at !== view.byteLength) throw damagedVector('other bytes follow it');
  return containers;
}

function unpack(view: DataView, container: Container, emit: (value: number) => void): void {
  const { kind, count, start } = container;
  const word = (index: number): number => view.getUint16(start + 2 * index, true);
  if (kind === 'array') {
    for (let index = 0; index < count; index++) emit(word(index));
  } else if (kind === 'bitset') {
    for (let value = 0; value <= 0xffff; value++) {
      if ((word(value >> 4) >> (value & 15)) & 1) emit(value);
    }
  } else {
    for (let run = 0; run < word(0); run++) {
      const first = word(1 + 2 * run);
      const last = first + word(2 + 2 * run);
      for (let value = first; value <= last; value++) emit(value);
    }
  }
}

export function damagedVector(how: string): LakeError {
  return new LakeError('corrupt', `A deletion vector is damaged: ${how}`);
}
