import { Inject, Injectable, Optional, type OnApplicationShutdown } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import { EventFeed, FactLog, messagesBetween, Watermark, type Offsets } from '@twinlake/messaging';
import { Readiness, trail, type DetectorProgress } from '@twinlake/service';
import type { Term } from '@twinlake/store';
import { BatchSteps } from './batch-steps.js';
import { DecisionRelay } from './decision-relay.js';
import { DetectorMetrics } from './detector-metrics.js';
import { DetectorState } from './detector-state.js';
import { differences, requestsAtStart, reviewRequestsAtStart } from './differences.js';
import { EngineGuide } from './engine-guide.js';
import { Handover } from './handover.js';
import { inSlices } from './in-slices.js';
import { InquiryDesk } from './inquiry-desk.js';
import { DETECTOR_STORE, Fenced, Journal, type DetectorStore } from './journal.js';
import { answersOf } from './lake-answers.js';
import { Leadership } from './leadership.js';
import { Relay } from './relay.js';

export const DETECTOR_SETTINGS = Symbol('Settings');

/** Runs the engine over the fact log, and keeps the stored findings equal to the engine's. */
@Injectable()
export class Detector implements DetectorProgress, OnApplicationShutdown {
  /** Where the stored findings stand in the log. Null while this detector is not the active one. */
  private offsets: Offsets | null = null;
  private isLoaded = false;
  private readonly commits = new Watermark();
  private readonly stopping = new AbortController();
  private running: Promise<void> = Promise.resolve();

  constructor(
    @Inject(DETECTOR_SETTINGS) private readonly settings: Settings,
    @Inject(DETECTOR_STORE) private readonly store: DetectorStore,
    @Inject(FactLog) private readonly log: FactLog,
    @Inject(EventFeed) private readonly feed: EventFeed,
    @Inject(Leadership) private readonly leadership: Leadership,
    @Inject(DetectorMetrics) private readonly metrics: DetectorMetrics,
    @Inject(DecisionRelay) private readonly decisions: DecisionRelay,
    @Inject(EngineGuide) private readonly guide: EngineGuide,
    @Inject(Readiness) readiness: Readiness,
    @Optional() @Inject(Relay) private readonly relay?: Relay,
    @Optional() @Inject(InquiryDesk) private readonly inquiries?: InquiryDesk,
    @Optional() @Inject(Handover) private readonly handover?: Handover,
  ) {
    readiness.add(() => this.obstacle());
    metrics.watchBacklog(() => this.backlog());
  }

  /**
   * Resolves at shutdown. A fault that is no outage rejects it and is final: the engine cannot take
   * a batch back, so it is then ahead of the database, and only a new one can be trusted.
   */
  run(): Promise<void> {
    this.running = this.serve(this.stopping.signal).finally(() => {
      this.stopping.abort();
    });
    return this.running;
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.running]);
  }

  async backlog(): Promise<number> {
    if (!this.offsets) return 0;
    const { offsets } = this;
    return messagesBetween(offsets, await this.log.end());
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    const end = await this.log.end();
    const isBehind = (): boolean => !this.isLoaded || messagesBetween(this.offsets ?? {}, end) > 0;
    while (isBehind() && !signal.aborted)
      await this.commits.reach(this.commits.position + 1, signal);
  }

  /** A standby is ready, or it would hold up a rolling upgrade. */
  private obstacle(): string | null {
    if (this.stopping.signal.aborted) return 'The detector has stopped';
    return this.isLoaded || this.leadership.isStandby ? null : 'The detector is loading its state';
  }

  private async serve(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      await this.leadership
        .lead((term, lost) => this.serveTerm(term, [stopping, lost]), stopping)
        .catch((fault: unknown) => {
          if (!(fault instanceof Fenced) && (fault as Error).name !== 'AbortError') throw fault;
        });
    }
  }

  private async serveTerm(begun: Term, ends: AbortSignal[]): Promise<void> {
    const failed = new AbortController();
    const signal = AbortSignal.any([...ends, failed.signal]);
    const relaying = Promise.all([
      this.relay?.run(signal),
      this.decisions.run(signal),
      this.inquiries?.run(signal),
    ]);
    this.offsets = begun.offsets;
    this.metrics.active.set(1);
    try {
      const term = (await this.handover?.run(begun, signal)) ?? begun;
      const journal = new Journal(this.store, this.feed, term, signal);
      const state = await this.load(journal, term, signal);
      for await (const { messages, offsets } of this.log.consume(term.offsets, signal)) {
        const following = trail();
        const steps = following && new BatchSteps(following, messages);
        const progress = await this.guide.pausedFor(inSlices(state.apply(messages)));
        await journal.commit(progress, offsets, steps?.tracesOf(progress.changes));
        steps?.committed();
        this.metrics.count(progress.changes);
        this.metrics.time(messages);
        this.reached(offsets);
        await this.log.acknowledge(offsets).catch(() => undefined);
      }
    } finally {
      this.offsets = null;
      this.isLoaded = false;
      this.guide.answers = null;
      this.metrics.active.set(0);
      this.metrics.openFindings.set(0);
      failed.abort();
      await relaying;
    }
  }

  /** Any difference from the stored findings is due to the configuration or the version. */
  private async load(journal: Journal, term: Term, signal: AbortSignal): Promise<DetectorState> {
    const { lastSerial, offsets } = term;
    await journal.open();
    const state = new DetectorState(this.settings, lastSerial);
    for await (const page of journal.retainedFacts()) await inSlices(state.restore(page), signal);
    const all = await inSlices(state.restored(), signal);

    const current = state.engine.findings();
    const stored = await journal.openFindings();
    const changes = await inSlices(differences(stored, current, state.engine.decided()), signal);
    const requests = requestsAtStart(await journal.requestKeys(), all.requests);
    const reviewKeys = await journal.reviewRequestKeys();
    const reviewRequests = reviewRequestsAtStart(reviewKeys, all.reviewRequests);
    const progress = { ...all, changes, requests, reviewRequests };
    await journal.commit(progress, offsets);
    this.metrics.count(changes);
    this.metrics.openFindings.set(current.length);
    this.isLoaded = true;
    this.guide.answers = answersOf(state.engine, this.settings);
    this.reached(offsets);
    return state;
  }

  private reached(offsets: Offsets): void {
    this.offsets = offsets;
    this.commits.advance(this.commits.position + 1);
  }
}
