import { LakeError, type Storage, type StoredFile } from '@twinlake/lake';
import type { Files } from '../case.js';

/** A store that holds these files under `root` and nothing else, whatever path is asked for. */
export function memoryStorage(root: string, files: Files): Storage {
  const stored = new Map(Object.entries(files).map(([name, bytes]) => [`${root}/${name}`, bytes]));
  const statOf = (location: string): StoredFile | null => {
    const bytes = stored.get(location)?.length;
    return bytes === undefined ? null : { location, bytes, modifiedAt: 1000, revision: '1' };
  };
  return {
    async list(folder) {
      const below = [...stored.keys()].filter((location) => location.startsWith(`${folder}/`));
      const names = new Set(below.map((path) => path.slice(folder.length + 1).split('/')[0]));
      const children = [...names].sort().map((name) => `${folder}/${name}`);
      return {
        files: children.flatMap((location) => statOf(location) ?? []),
        folders: children.filter((location) => !stored.has(location)),
      };
    },
    stat: async (location) => statOf(location),
    async read(location, _work, range) {
      const bytes = stored.get(location);
      if (!bytes) throw new LakeError('missing', `${location} does not exist`);
      const { start, end } = range ?? { start: 0, end: bytes.length };
      if (![start, end].every(Number.isSafeInteger) || start < 0 || end < start) {
        throw new LakeError('corrupt', `An impossible range of bytes was asked of ${location}`);
      }
      return new Uint8Array(bytes.subarray(start, end));
    },
    localPath: async (location) => location,
    identity: async (location) => location,
    trail: async (location) => [location],
  };
}
