import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

type Line = string | object;

/** Writes files under a folder. An object among the lines becomes JSON. */
export async function writeBronze(
  folder: string,
  files: Record<string, Line[] | Buffer>,
): Promise<string> {
  for (const [name, lines] of Object.entries(files)) {
    const textOf = (line: Line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`;
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), Array.isArray(lines) ? lines.map(textOf).join('') : lines);
  }
  return folder;
}

export const ORDERS = { days: 27, perDay: 5600, lookBack: 7, twinEvery: 50 };

/**
 * Just over a million lines. Each day repeats the seven before, some keys have two versions on one
 * day, and `paid` is a boolean on even days and text on odd ones.
 */
export async function writeOrders(folder: string, { days, perDay, lookBack, twinEvery } = ORDERS) {
  let lines = 0;
  for (let day = 0; day < days; day++) {
    const rows: object[] = [];
    for (let id = Math.max(0, day - lookBack) * perDay; id < (day + 1) * perDay; id++) {
      const paid = (id + day) % 3 === 0;
      const row = {
        order_id: id,
        shop: `shop-${id % 97}`,
        amount: (id % 1000) + day / 4,
        seen_on: day,
        paid: day % 2 === 0 ? paid : String(paid),
        note: `order ${id} as of day ${day}`,
      };
      rows.push(row, ...(id % twinEvery === 0 ? [{ ...row, note: `twin of ${id}` }] : []));
    }
    lines += rows.length;
    await writeBronze(folder, {
      [`dt=2026-01-${String(day + 1).padStart(2, '0')}/part.json`]: rows,
    });
  }
  return { lines, keys: days * perDay };
}
