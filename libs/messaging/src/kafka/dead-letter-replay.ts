import { topicsByName } from '@twinlake/contracts';
import { MessageTooLarge } from '../topic-messages.js';
import type { DeadLetterTopic } from './dead-letter-topic.js';
import { originalOf, type StoredLetter } from './stored-letter.js';
import { TopicWriter } from './topic-writer.js';

export interface ReplayChoice {
  /** Null chooses every letter. */
  ids: ReadonlySet<string> | null;
  /** Also those that were replayed before. */
  again: boolean;
}

export interface ReplaySummary {
  sent: number;
  replayedBefore: number;
  skipped: { id: string; cause: string }[];
}

/** Publishes letters to the topics that they came from. Each is noted only after it is durable. */
export async function replayDeadLetters(
  source: DeadLetterTopic,
  { ids, again }: ReplayChoice,
): Promise<ReplaySummary> {
  const { endpoint } = source;
  // A letter's header does not get to name just any topic that this user may write.
  const origins = topicsByName(endpoint.settings, ['events', 'schemaChanges', 'facts']);
  const writers = new Map(
    [...origins.keys()].map((name) => [name, new TopicWriter(endpoint, name)]),
  );
  const summary: ReplaySummary = { sent: 0, replayedBefore: 0, skipped: [] };
  try {
    for await (const letters of source.letters(ids)) {
      const chosen = letters.filter(({ id }) => ids?.has(id) ?? true);
      const due = chosen.filter(({ status }) => again || status !== 'replayed');
      const causes = await Promise.all(due.map((letter) => send(letter, writers)));
      // Noting the unsendable ones keeps the runs of noted offsets long, and so their text short.
      await source.markReplayed(
        due.filter(({ status }, index) => causes[index] === null || status === 'unsendable'),
      );
      summary.replayedBefore += chosen.length - due.length;
      for (const [index, { id }] of due.entries()) {
        const cause = causes[index];
        if (cause) summary.skipped.push({ id, cause });
        else summary.sent += 1;
      }
    }
    return summary;
  } finally {
    for (const writer of writers.values()) writer.close();
  }
}

/** Returns why the letter cannot be sent, or null once it is. */
async function send(
  letter: StoredLetter,
  writers: ReadonlyMap<string, TopicWriter>,
): Promise<string | null> {
  const { origin, status } = letter;
  if (!origin || status === 'unsendable') return 'it does not hold the original message';
  const writer = writers.get(origin.topic);
  if (!writer) return `it came from ${origin.topic}, which is no input in this configuration`;
  try {
    await writer.write([originalOf(letter)]);
    return null;
  } catch (fault) {
    if (fault instanceof MessageTooLarge) return `it is too large for ${origin.topic}`;
    throw fault;
  }
}
