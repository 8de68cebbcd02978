import { schemaFieldOf } from '@twinlake/inputs';
import { LakeError, marksOf, newWork, openTable, ownerOf } from '@twinlake/lake';
import type { Reader } from '../case.js';
import { memoryStorage } from './memory-storage.js';

const ROOT = '/lake/table';

/** Opens a table of any format, and uses what a scan and a check would, its deletes included. */
export const readTable: Reader = async (files) => {
  try {
    const table = await openTable(ROOT, memoryStorage(ROOT, files), newWork());
    JSON.stringify([table.fields.map(schemaFieldOf), marksOf(table), ownerOf(table)]);
    const { atLeast, atMost } = table.rows;
    if (!(atLeast >= 0 && atLeast <= atMost)) throw new Error(`${atLeast} to ${atMost} rows`);
    for (const file of table.files) await file.deleted?.();
    return null;
  } catch (error) {
    if (error instanceof LakeError) return error.message;
    throw error;
  }
};
