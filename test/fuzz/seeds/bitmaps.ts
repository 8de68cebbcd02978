const HEAD = 'd1d33964 0100000000000000 00000000';

/** A deletion vector with each kind of Roaring container, and how many rows it deletes. */
export const BITMAPS = [
  { rows: 3, hex: `${HEAD} 3a300000 01000000 0000 0200 10000000 0300 0400 0900` },
  { rows: 13, hex: `${HEAD} 3b300000 01 0100 0c00 0200 0500 0900 2000 0200` },
  { rows: 32_768, hex: `${HEAD} 3a300000 01000000 0000 ff7f 10000000 ${'aa'.repeat(8192)}` },
].map(({ rows, hex }) => ({ rows, bitmap: Buffer.from(hex.replaceAll(' ', ''), 'hex') }));

export const ROWS_IN_FILE = 200_000;
