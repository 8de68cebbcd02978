import { expect } from 'vitest';
import { outwait } from './outwait.js';
import type { Replica } from './replica.js';
import { presentTerm } from './witness.js';

/** Only the statement of a detector's commit has this. */
export const COMMIT = 'SET commits = commits + 1';

/**
 * Freezes the active detector with a commit on its way, and wakes it at the worst moment: the other
 * has taken over and has committed nothing yet, so only the epoch tells the two apart.
 */
export async function depose(detectors: Replica[], databaseUrl: string): Promise<void> {
  const holds = detectors.map(({ links }) => links.postgres.hold(COMMIT));
  const late = await outwait('a detector to commit', () => holds.find(({ isCaught }) => isCaught));
  const place = holds.indexOf(late);
  const [frozen, heir] = [detectors[place], detectors[1 - place]];
  frozen.signal('SIGSTOP');

  let first = holds[1 - place];
  const term = await outwait(`${heir.name} to take over`, async () => {
    if (!first.isCaught) return false;
    const present = await presentTerm(databaseUrl);
    if (present.replica === heir.name) return present;
    // That commit was left over from a term that an earlier fault had ended.
    first.release();
    first = heir.links.postgres.hold(COMMIT);
    return false;
  });

  frozen.signal('SIGCONT');
  late.release();
  await outwait('the late commit to be answered', () => late.isAnswered);
  const { commits } = await presentTerm(databaseUrl);
  expect(commits, `commits, after ${frozen.name} woke`).toBe(term.commits);
  first.release();
}
