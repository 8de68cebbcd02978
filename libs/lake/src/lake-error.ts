export type LakeFault =
  | 'missing'
  | 'forbidden'
  | 'corrupt'
  | 'unsupported'
  | 'too-large'
  /** The table was written while it was being read. */
  | 'changed'
  /** The store or the engine did not answer. */
  | 'unreachable';

/** Of a message's start, and of its end. A name or a path in it may be of any length. */
const KEPT = 900;

/** Why a table cannot be read. The message names the cause, and holds no row value or secret. */
export class LakeError extends Error {
  constructor(
    readonly fault: LakeFault,
    message: string,
  ) {
    super(shortened(message));
    this.name = 'LakeError';
  }
}

function shortened(message: string): string {
  if (message.length <= 2 * KEPT) return message;
  return `${message.slice(0, KEPT)}…${message.slice(-KEPT)}`;
}

/** Runs a library's decoder. Its own messages may quote what it read, so `damage` stands for them. */
export function decoded<T>(damage: string, decode: () => T): T {
  try {
    return decode();
  } catch (fault) {
    throw fault instanceof LakeError ? fault : new LakeError('corrupt', damage);
  }
}
