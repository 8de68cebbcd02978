import type { DecisionAction, RemovalStatus } from '@twinlake/contracts';

interface ActionWords {
  /** On its button. */
  label: string;
  meaning: string;
  /** It follows "1 finding" or "3 findings". */
  done: string;
}

export const ACTIONS: Record<DecisionAction, ActionWords> = {
  keep: {
    label: 'Keep',
    meaning: 'It is a copy, and it stays. The finding closes, and is listed as an exception.',
    done: 'kept',
  },
  'not-duplicate': {
    label: 'Not a duplicate',
    meaning: 'The finding is wrong. It closes, and counts against the measured precision.',
    done: 'marked as wrong',
  },
  snooze: {
    label: 'Snooze',
    meaning: 'The finding closes for now, and comes back if it still holds.',
    done: 'snoozed',
  },
  align: {
    label: 'Align',
    meaning: 'The owners of both tables get one conversation about it. The finding stays open.',
    done: 'sent to both owners',
  },
  remove: {
    label: 'Remove',
    meaning: 'The copy goes, and the keeper stays.',
    done: 'set for removal',
  },
  reopen: {
    label: 'Take back',
    meaning: 'The decision ends. The finding is open again if it still holds.',
    done: 'taken back',
  },
  restore: {
    label: 'Restore',
    meaning:
      'The removal ends, and a table that Twinlake put in quarantine is moved back. What was done by hand has to be undone by hand.',
    done: 'restored',
  },
};

/** Until Twinlake has moved a table, there is nothing to restore. */
export function labelOf(action: DecisionAction, removal: RemovalStatus | null): string {
  const isUnmoved = removal?.state === 'instructed' || removal?.state === 'pending';
  return action === 'restore' && isUnmoved ? 'End the removal' : ACTIONS[action].label;
}

/** The decisions that touch no table, by the keys that take them in the queue. */
export const SOFT_ACTIONS = { p: 'keep', n: 'not-duplicate', s: 'snooze', a: 'align' } as const;
export type SoftAction = (typeof SOFT_ACTIONS)[keyof typeof SOFT_ACTIONS];
