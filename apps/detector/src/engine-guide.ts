import { Injectable } from '@nestjs/common';
import type { LakeAnswers } from '@twinlake/contracts/console';
import { LakeGuide, Refusal } from '@twinlake/service';

/** Answers from this process's engine, between its batches. */
@Injectable()
export class EngineGuide extends LakeGuide {
  /** Null unless the detector is active, and has loaded its state. */
  answers: LakeAnswers | null = null;
  private batch: Promise<unknown> | null = null;

  /** Half a batch is no state of the lake, so questions wait for its end. */
  async pausedFor<Result>(batch: Promise<Result>): Promise<Result> {
    const ended = batch.finally(() => (this.batch = null));
    this.batch = Promise.allSettled([ended]);
    return ended;
  }

  /** Resolves when a question would be answered at once. */
  async betweenBatches(): Promise<void> {
    while (this.batch) await this.batch;
  }

  async ask<Kind extends keyof LakeAnswers>(
    kind: Kind,
    ...given: Parameters<LakeAnswers[Kind]>
  ): Promise<ReturnType<LakeAnswers[Kind]>> {
    while (this.batch) await this.batch;
    if (!this.answers) throw Refusal.unavailable('The detector is loading its state');
    const answer = this.answers[kind] as (...given: unknown[]) => ReturnType<LakeAnswers[Kind]>;
    return answer(...given);
  }
}
