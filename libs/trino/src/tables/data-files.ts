import { fewPlaces, isUnder, LakeError, nameOf, normaliseLocation } from '@twinlake/lake';

const MOST_FILES = 1_000_000;
/** Writers put a UUID in a file's name. */
const UNIQUE_NAME = 32;
const URL_PARTS = /^([a-z][a-z\d+.-]*):(?:\/\/([^/]*))?(\/.*)$/is;
const SAME_SCHEME = new Map([
  ['abfs', 'abfss'],
  ['wasb', 'wasbs'],
  ['gcs', 'gs'],
]);

/** The one spelling of a path on any store. Local disk and S3 are spelt as the lake spells them. */
export function spelling(path: string): string {
  const [, written = 'file', host = '', rest = ''] = URL_PARTS.exec(path) ?? [];
  const scheme = written.toLowerCase();
  if (/^(file|s3[an]?)$/.test(scheme)) return normaliseLocation(path);
  const names = rest.split('/').filter(Boolean).join('/');
  return `${SAME_SCHEME.get(scheme) ?? scheme}://${host.toLowerCase()}/${names}`;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(1, path.lastIndexOf('/')));
}

/** A cluster goes by its name service and by each name node, so on HDFS only the path counts. */
export function identity(location: string): string {
  return location.replace(/^(s?webhdfs|hdfs|viewfs):\/\/[^/]*/, 'hdfs:');
}

/** The live data files of one table. */
export class DataFiles {
  private readonly identities = new Set<string>();
  private readonly folders = new Set<string>();
  /** What a file on a disk has in common with a link to it, which Trino cannot tell from a copy. */
  private readonly linkSigns = new Set<string>();

  add(path: string, bytes: number, modifiedAt?: number): void {
    const location = spelling(path);
    if (location.startsWith('/')) {
      const name = nameOf(location);
      if (modifiedAt !== undefined) this.linkSigns.add(`${bytes} at ${modifiedAt}`);
      if (name.length >= UNIQUE_NAME) this.linkSigns.add(`${bytes} named ${name}`);
    }
    this.identities.add(identity(location));
    this.folders.add(folderOf(location));
    if (this.identities.size > MOST_FILES) {
      throw new LakeError('too-large', 'The table has more than a million data files');
    }
  }

  sharedWith(other: DataFiles): number {
    let shared = 0;
    for (const file of this.identities) if (other.identities.has(file)) shared++;
    if (shared === 0 && [...this.linkSigns].some((sign) => other.linkSigns.has(sign))) {
      throw new LakeError('unsupported', "Trino cannot tell whether the tables' files are links");
    }
    return shared;
  }

  hasAnyUnder(folder: string): boolean {
    const root = identity(spelling(folder));
    return [...this.folders].some((own) => isUnder(identity(own), root));
  }

  foldersOutside(own: string): string[] {
    const root = identity(spelling(own));
    return fewPlaces([...this.folders].filter((folder) => !isUnder(identity(folder), root)));
  }
}
