import type { Cluster } from 'kafkajs';
import { edgeOf, readBookmarks } from './offsets.js';

/** The messages of a topic that a group has yet to commit. A new group starts at the oldest. */
export async function lagOf(cluster: Cluster, group: string, topic: string): Promise<number> {
  const reached = await edgeOf(cluster, topic, 'start');
  for (const { partition, offset } of await readBookmarks(cluster, group, topic)) {
    reached.set(partition, Math.max(reached.get(partition) ?? 0, Number(offset)));
  }
  const ends = [...(await edgeOf(cluster, topic, 'end'))];
  return ends.reduce((sum, [at, end]) => sum + Math.max(0, end - (reached.get(at) ?? 0)), 0);
}
