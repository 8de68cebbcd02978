import { parquetSchema } from 'hyparquet';
import type { AsyncBuffer, FileMetaData, ParquetReadOptions, RowGroup } from 'hyparquet';
import { coalesceByteRanges, runLimit } from 'hyparquet/src/plan.js';
import { getTreePath } from 'hyparquet/src/schema.js';
import { decoded, LakeError } from '../lake-error.js';
import { checkPages, COMPRESSORS } from './pages.js';
import { damaged, type ParquetFile } from './parquet-file.js';

/** Chunks that are no further apart are read together. */
const GAP_BYTES = 8192;

interface Run {
  startByte: number;
  bytes: Uint8Array;
}

/**
 * Reads and checks the column chunks of `group`, and gives hyparquet's options for a file of just
 * that group. hyparquet then reads from memory: it leaves a failed read's rejection unhandled,
 * which ends the process.
 */
export async function loadRowGroup(
  { location, buffer, metadata: whole }: Omit<ParquetFile, 'footer'>,
  group: RowGroup,
): Promise<Pick<ParquetReadOptions, 'file' | 'metadata' | 'columns' | 'compressors'>> {
  const metadata: FileMetaData = { ...whole, num_rows: group.num_rows, row_groups: [group] };
  const chunks = group.columns.map(({ meta_data: meta }) => {
    const start = meta?.dictionary_page_offset || meta?.data_page_offset;
    if (!meta || typeof start !== 'bigint') throw damaged(location);
    const [startByte, endByte] = [Number(start), Number(start + meta.total_compressed_size)];
    if (startByte < 0 || endByte > buffer.byteLength) throw damaged(location);
    return { meta, startByte, endByte };
  });
  if (chunks.length === 0) throw damaged(location);

  const runs = await Promise.all(
    coalesceByteRanges(chunks, GAP_BYTES, runLimit).map(async ({ startByte, endByte }) => ({
      startByte,
      bytes: new Uint8Array(await buffer.slice(startByte, endByte)),
    })),
  );
  const file: AsyncBuffer = {
    byteLength: buffer.byteLength,
    slice: (start, end = buffer.byteLength) => sliceOf(runs, start, end).buffer,
  };
  const schema = parquetSchema(metadata);
  for (const { meta, startByte, endByte } of chunks) {
    try {
      decoded('its pages cannot be decoded', () => {
        const path = getTreePath(schema, meta.path_in_schema);
        checkPages(sliceOf(runs, startByte, endByte), meta, path, Number(group.num_rows));
      });
    } catch (fault) {
      const column = `the column ${meta.path_in_schema.join('.')}`;
      const cause = (fault as LakeError).message;
      throw new LakeError('corrupt', `${location} is damaged in ${column}: ${cause}`);
    }
  }
  // Unless it is told the columns, hyparquet takes their chunks to lie in the order of the footer.
  const columns = [...new Set(chunks.flatMap(({ meta }) => meta.path_in_schema.slice(0, 1)))];
  return { file, metadata, columns, compressors: COMPRESSORS };
}

/** What lies between the runs is never decoded, and is left as zeros. */
function sliceOf(runs: readonly Run[], start: number, end: number): Uint8Array<ArrayBuffer> {
  const slice = new Uint8Array(end - start);
  for (const { startByte, bytes } of runs) {
    if (startByte >= end) continue;
    const part = bytes.subarray(Math.max(start - startByte, 0), end - startByte);
    slice.set(part, Math.max(startByte - start, 0));
  }
  return slice;
}
