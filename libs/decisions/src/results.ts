import { CONFIDENCES } from '@twinlake/contracts';
import type { AuditEntry, Confidence, Removal, Results } from '@twinlake/contracts';

/** A snooze says nothing either way. */
const CONFIRMS: Partial<Record<AuditEntry['action'], boolean>> = {
  remove: true,
  keep: true,
  align: true,
  'not-duplicate': false,
};

/** The precision that owners' answers imply. Give it the audit log in order. */
export class Answers {
  private readonly last = new Map<string, { confirms: boolean; confidence: Confidence }>();

  add({ findingId, action, confidence }: AuditEntry): void {
    const confirms = CONFIRMS[action];
    if (confirms !== undefined) this.last.set(findingId, { confirms, confidence });
    if (action === 'reopen') this.last.delete(findingId);
  }

  total(): Results['answers'] {
    const among = (wanted: readonly Confidence[]): Omit<Results['answers'], 'byConfidence'> => {
      const answers = [...this.last.values()].filter(({ confidence }) =>
        wanted.includes(confidence),
      );
      const confirmed = answers.filter(({ confirms }) => confirms).length;
      const precision = answers.length > 0 ? confirmed / answers.length : null;
      return { confirmed, rejected: answers.length - confirmed, precision };
    };
    const byConfidence = {
      suspected: among(['suspected']),
      likely: among(['likely']),
      verified: among(['verified']),
    };
    return { ...among(CONFIDENCES), byConfidence };
  }
}

/** Sums what the removed tables cost when their owners decided. */
export class Savings {
  private tables = 0;
  private bytes = 0;
  private readonly monthly = new Map<string, number>();

  add({ finding: { bytes, saving } }: Removal): void {
    this.tables += 1;
    this.bytes += bytes ?? 0;
    if (saving)
      this.monthly.set(saving.currency, (this.monthly.get(saving.currency) ?? 0) + saving.monthly);
  }

  total(): Results['realised'] {
    const monthly = Array.from(this.monthly, ([currency, amount]) => ({ currency, amount }));
    return { tables: this.tables, bytes: this.bytes, monthly };
  }
}
