import { DIGEST_FINDINGS, type Detour, type Notice } from '@twinlake/channels';
import { compareFindings, isActive, type Finding } from '@twinlake/contracts';

/** This many findings that arrive together are an import. */
export const IMPORT_FINDINGS = 10;

const NAMED_OWNERS = 20;

/** A finding, and why it goes to this recipient if that is not an owner. */
export interface Item {
  finding: Finding;
  detour: Detour | null;
}

export type Occasion = Extract<Notice, { kind: 'digest' }>['occasion'];

/** Nobody has taken an open finding in hand. */
export function isUnanswered({ decision, removal }: Finding): boolean {
  return decision?.action !== 'align' && !isActive(removal);
}

/** The one notice for all that a recipient is to hear of. */
export function gather(items: readonly Item[], occasion: Occasion): Notice {
  const [first] = items;
  if (first && items.length === 1 && occasion !== 'reminder') return { kind: 'finding', ...first };
  const findings = items.map(({ finding }) => finding).sort(compareFindings);
  const savings = findings.flatMap(({ saving }) => saving ?? []);
  const amount = savings.reduce((sum, { monthly }) => sum + monthly, 0);
  return {
    kind: 'digest',
    occasion,
    findings: findings.slice(0, DIGEST_FINDINGS),
    total: findings.length,
    monthlySaving: savings[0] ? { amount, currency: savings[0].currency } : null,
    detour: gravest(items.flatMap(({ detour }) => detour ?? [])),
  };
}

/** A digest gives one cause: the one that most needs mending, with the owners of whom it is true. */
function gravest(detours: readonly Detour[]): Detour | null {
  for (const cause of ['gone', 'no-contact', 'no-owner'] as const) {
    const alike = detours.filter((detour) => detour.cause === cause);
    const owners = [...new Set(alike.flatMap((detour) => detour.owners))].sort();
    if (alike.length > 0) return { cause, owners: owners.slice(0, NAMED_OWNERS) };
  }
  return null;
}
