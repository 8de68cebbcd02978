import { Decompress, decompress } from 'fzstd';

const MAGIC = 0xfd2fb528;
const SKIPPABLE = 0x184d2a5;
const LARGEST_BLOCK = 2 ** 17;
const [RLE_BLOCK, COMPRESSED_BLOCK] = [1, 2];
const WINDOW_AT = 5;
/** fzstd shifts its whole window after each block. This many bytes take it a few seconds. */
const MOST_SHIFTED = 2 ** 34;

interface Frame {
  bytes: Buffer;
  /** Its unpacked size, if it states one. */
  size: number | null;
  blocks: number;
  /** The most that its blocks can unpack to. */
  atMost: number;
}

/**
 * Null if the data unpacks to more than `room` bytes. fzstd allocates the size or the window that a
 * frame states, up to 2 GB, so each frame is measured first, by RFC 8878.
 */
export function unpackZstd(data: Uint8Array, room: number): Uint8Array | null {
  const parts: Uint8Array[] = [];
  let left = room;
  for (const frame of framesOf(Buffer.from(data))) {
    if (frame.atMost === 0) continue;
    const part = frame.size ? unpackSized(frame, frame.size, left) : unpackStreamed(frame, left);
    if (!part) return null;
    parts.push(part);
    left -= part.length;
  }
  return Buffer.concat(parts);
}

function unpackSized({ bytes, atMost }: Frame, size: number, room: number): Uint8Array | null {
  if (size > atMost) throw new Error('Too few blocks');
  return size > room ? null : decompress(bytes);
}

function unpackStreamed({ bytes, blocks, atMost, size }: Frame, room: number): Uint8Array | null {
  if (size === 0) return new Uint8Array();
  // No window need be larger than the content.
  const needed = Math.ceil(Math.log2(Math.max(Math.min(atMost, room), LARGEST_BLOCK)));
  const descriptor = Math.min(bytes.readUInt8(WINDOW_AT), (needed - 10) << 3);
  if (blocks * 2 ** (10 + (descriptor >> 3)) > MOST_SHIFTED) return null;
  bytes.writeUInt8(descriptor, WINDOW_AT);

  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    new Decompress((part) => {
      length += part.length;
      if (length > room) throw new Error('No room');
      parts.push(part.slice());
    }).push(bytes, true);
  } catch (fault) {
    if (length > room) return null;
    throw fault;
  }
  return Buffer.concat(parts);
}

function* framesOf(data: Buffer): Generator<Frame> {
  let at = 0;
  const skip = (length: number): void => {
    at += length;
    if (at > data.length) throw new Error('Cut short');
  };
  const take = (length: number): number => {
    skip(length);
    return data.subarray(at - length, at).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };
  while (at < data.length) {
    const start = at;
    const magic = take(4);
    if (magic >>> 4 === SKIPPABLE) {
      skip(take(4));
      continue;
    }
    if (magic !== MAGIC) throw new Error('Not a frame');
    const flags = take(1);
    const isOneSegment = (flags >> 5) & 1;
    const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isOneSegment;
    skip(1 - isOneSegment + ((1 << (flags & 3)) >> 1));
    const size = sizeBytes ? take(sizeBytes) + (sizeBytes === 2 ? 256 : 0) : null;

    let [blocks, atMost] = [0, 0];
    for (let header = 0; (header & 1) === 0; blocks++) {
      header = take(3);
      const [kind, length] = [(header >> 1) & 3, header >> 3];
      skip(kind === RLE_BLOCK ? 1 : length);
      atMost += kind === COMPRESSED_BLOCK ? LARGEST_BLOCK : length;
    }
    // The flag of a checksum is also its length.
    skip(flags & 4);
    yield { bytes: data.subarray(start, at), size, blocks, atMost };
  }
}
