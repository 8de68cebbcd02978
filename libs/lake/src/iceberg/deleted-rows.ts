import { LakeError } from '../lake-error.js';
import type { Between } from '../snapshot.js';
import { readGroup, type Deleter } from './delete-groups.js';
import type { DeleteGroup } from './delete-index.js';
import type { Entry, Table, TrackedFile } from './manifest.js';

/** Resolves one snapshot's deletes to positions. A group is parsed once for all its data files. */
export class DeletedRows {
  private readonly deleters = new Map<DeleteGroup, Promise<Deleter>>();
  private readonly resolved = new Map<TrackedFile, Float64Array>();
  private held = { positions: 0, equalityKeys: 0 };
  private remembered = 0;
  private readonly counted = { rows: 0, bytes: 0 };

  constructor(private readonly table: Table) {}

  /** Ascending and distinct. */
  async positions(data: TrackedFile, groups: readonly DeleteGroup[]): Promise<Float64Array> {
    const known = this.resolved.get(data);
    if (known) return known;
    let lists: ArrayLike<number>[] = [];
    for (const group of groups) {
      const deleter = await this.deleterFor(group);
      lists = lists.concat(await deleter(data));
    }
    const positions = union(lists);
    if ((positions[0] ?? 0) < 0 || (positions.at(-1) ?? -1) >= data.rows) {
      throw new LakeError('corrupt', `A delete names a row that ${data.location} does not have`);
    }
    if (this.remembered + positions.length <= this.table.limits.positions) {
      this.remembered += positions.length;
      this.resolved.set(data, positions);
    }
    return positions;
  }

  /** Exact while the table's allowance for counting lasts, and from the manifests after that. */
  async count(entry: Entry, groups: readonly DeleteGroup[]): Promise<Between<number>> {
    if (!this.afford(entry, groups)) return statedCount(entry.file, groups);
    const { length } = await this.positions(entry.file, groups);
    return { atLeast: length, atMost: length };
  }

  /** Frees the parsed delete files, since most tables are opened only for their metadata. */
  release(): void {
    this.deleters.clear();
    this.held = { positions: 0, equalityKeys: 0 };
  }

  private afford({ file, metrics }: Entry, groups: readonly DeleteGroup[]): boolean {
    let { rows, bytes } = this.counted;
    for (const group of groups) {
      if (!this.deleters.has(group)) {
        rows += group.rows;
        bytes += group.bytes;
      }
      for (const id of group.equalityIds) {
        rows += file.rows;
        const size = metrics.sizes.get(id);
        bytes += typeof size === 'bigint' && size >= 0 ? Number(size) : file.bytes;
      }
    }
    const { countingRows, countingBytes } = this.table.limits;
    const fits = rows <= countingRows && bytes <= countingBytes;
    if (fits) Object.assign(this.counted, { rows, bytes });
    return fits;
  }

  private deleterFor(group: DeleteGroup): Promise<Deleter> {
    const known = this.deleters.get(group);
    if (known) return known;
    const kind = group.kind === 'equality' ? 'equalityKeys' : 'positions';
    const limit = this.table.limits[kind];
    if (this.held[kind] + group.rows > limit) {
      const what = group.kind === 'equality' ? 'equality' : 'position';
      throw new LakeError('too-large', `The table has more than ${limit} ${what} deletes`);
    }
    this.held[kind] += group.rows;
    const deleter = readGroup(this.table, group).catch((fault: unknown) => {
      // A store that did not answer may do so next time.
      if (fault instanceof LakeError && fault.fault === 'unreachable') {
        this.deleters.delete(group);
        this.held[kind] -= group.rows;
      }
      throw fault;
    });
    this.deleters.set(group, deleter);
    return deleter;
  }
}

/** Position files may repeat each other or name other files; one key may match any number of rows. */
function statedCount({ rows }: TrackedFile, groups: readonly DeleteGroup[]): Between<number> {
  const vector = groups.find(({ kind, files }) => kind === 'vector' && files.length === 1);
  const atMost = groups.reduce(
    (sum, each) => sum + (each.kind === 'equality' ? rows : each.rows),
    0,
  );
  return {
    atLeast: vector && vector.rows <= rows ? vector.rows : 0,
    atMost: Math.min(atMost, rows),
  };
}

function union(lists: readonly ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all.sort().filter((position, at) => position !== all[at - 1]);
}
