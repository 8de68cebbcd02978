import { compareText } from '@twinlake/contracts';
import { dateIn } from './partition-date.js';
import { PromoteError } from './promote-error.js';
import type { Spark } from './spark/open-spark.js';
import { hadoopPath } from './spark/spark-settings.js';

const MOST_FILES = 200_000;
const UNDATED_SHOWN = 3;
const OTHER_KINDS =
  /\.(parquet|orc|avro|csv|tsv|md|crc|tmp|part|inprogress|_copying_)(\.\w{2,4})?$/i;

export interface BronzeFile {
  path: string;
  /** The same path as a row's metadata gives it. */
  uri: string;
  day: string;
}

export interface Selection {
  files: BronzeFile[];
  /** The paths of files that have no date, or are plainly not finished JSON. */
  skipped: string[];
}

export interface Range {
  from: string | null;
  to: string | null;
}

/** Spark lists them, since it reaches every store that it can read. It leaves out hidden and empty files. */
export async function selectFiles(
  spark: Spark,
  folder: string,
  { from, to, mayBeEmpty }: Range & { mayBeEmpty?: boolean },
): Promise<Selection> {
  const root = hadoopPath(folder).replace(/(?<=[^/:])\/+$/, '');
  const listed = await spark.call('listing', withoutGlobs(root)).catch((fault: unknown) => {
    const isMissing = fault instanceof Error && fault.message.includes('PATH_NOT_FOUND');
    if (isMissing && mayBeEmpty) return [];
    throw isMissing ? new PromoteError(`${folder}: no such folder`) : fault;
  });
  listed.sort((a, b) => compareText(a.path, b.path));

  const start = pathOf(root).length;
  // The folder may be one year or one day, so that a part of the date is in its own name.
  const own = /(\/([a-z_]+=)?[\d-]+)*$/i.exec(pathOf(root))?.[0] ?? '';
  const dayOf = (below: string): string | null => dateIn(below) ?? dateIn(own + below);
  const selection: Selection = { files: [], skipped: [] };
  let dated = 0;
  for (const { path, uri } of listed) {
    const day = OTHER_KINDS.test(path) ? null : dayOf(pathOf(path).slice(start));
    if (day === null) selection.skipped.push(path);
    else dated += 1;
    if (day && day >= (from ?? day) && day <= (to ?? day)) selection.files.push({ path, uri, day });
  }
  if (dated === 0 && !mayBeEmpty) {
    throw new PromoteError(
      `${folder} has no JSON file with a date in its path, such as dt=2026-01-31/, 2026/01/31/ or 20260131.json`,
      selection.skipped.slice(0, UNDATED_SHOWN),
    );
  }
  const unreadable = selection.files.find(({ path }) => /^file:.*:[^/]*$/.test(path));
  if (unreadable) {
    throw new PromoteError(
      `${unreadable.path}: Spark cannot read a local file with a colon in its name. Rename it`,
    );
  }
  if (selection.files.length > MOST_FILES) {
    throw new PromoteError(
      `${folder} has more than ${MOST_FILES} files to read: narrow it with --from and --to`,
    );
  }
  return selection;
}

export function withoutGlobs(path: string): string {
  return path.replace(/[\\{}[\]*?]/g, '\\$&');
}

function pathOf(url: string): string {
  return url.replace(/^[^:]+:(\/\/[^/]*)?/, '');
}
