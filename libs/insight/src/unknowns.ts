import type { Finding } from '@twinlake/contracts';
import { counted } from './quantities.js';

/** What a finding does not show, so that nobody takes silence for safety. */
export function unknownsOf(finding: Finding): string[] {
  const { confidence, check, mapping, saving, owners, readers } = finding;
  const isProved = confidence === 'verified';
  const guesses = mapping.filter(({ source }) => source === 'spelling' || source === 'synonym');
  return [
    !isProved && `Whether every row is in the keeper. ${whyUnproved(check)}`,
    !isProved &&
      guesses.length > 0 &&
      `Whether the ${counted(guesses.length, 'column')} matched by spelling or synonym hold the same values.`,
    isProved && "What the table's older versions hold. Only its current snapshot was compared.",
    readers.count === 0
      ? 'Who reads it. No job is known to, but queries and dashboards that send no lineage are not seen.'
      : 'Who else reads it. Queries and dashboards that send no lineage are not seen.',
    !saving && 'What it costs. No event gave its size or the run time of its job.',
    owners.length === 0 && 'Who owns it. No event or setting names an owner.',
  ].filter((text) => text !== false);
}

function whyUnproved(check: Finding['check']): string {
  if (!check) return 'No row has been read.';
  if (check.checkedAt !== null && !check.fresh) return 'A table was written after the last check.';
  if (check.outcome === 'supported') return 'Only a sample was compared.';
  if (check.outcome === 'lagging') return 'It once was, but the keeper has changed since.';
  return 'The last check could not tell.';
}
