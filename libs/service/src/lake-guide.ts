import type { LakeAnswers } from '@twinlake/contracts/console';

/** Asks the active detector about its picture of the lake. It rejects with a 503 if there is none. */
export abstract class LakeGuide {
  abstract ask<Kind extends keyof LakeAnswers>(
    kind: Kind,
    ...given: Parameters<LakeAnswers[Kind]>
  ): Promise<ReturnType<LakeAnswers[Kind]>>;
}

/** What goes through the database, when the detector may be in another process. */
export interface Inquiry {
  kind: keyof LakeAnswers;
  given: Parameters<LakeAnswers[keyof LakeAnswers]>;
}

export type Reply = { answer: unknown } | { refusal: string };
