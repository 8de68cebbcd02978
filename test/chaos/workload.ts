import { Caller } from './caller.js';
import { DecisionLoad } from './decision-load.js';
import { Dice } from './dice.js';
import { EventLoad } from './event-load.js';
import { LakeStory } from './lake-story.js';
import { outwait } from './outwait.js';
import type { Rig } from './rig.js';
import { httpRoutes, kafkaRoute, type Route } from './routes.js';
import { SEED } from './variables.js';

const EVENTS_A_SECOND = 15;

/** Producers that tell a lake's story by every route, and owners who decide on its findings. */
export class Workload {
  readonly story = new LakeStory(SEED);
  readonly ingest: Caller;
  readonly api: Caller;
  readonly events: EventLoad;
  readonly decisions: DecisionLoad;

  /** The signal gives up every request, for a test that has ended. */
  constructor(addressesOf: Rig['addressesOf'], signal: AbortSignal, otherRoutes: Route[] = []) {
    this.ingest = new Caller(() => addressesOf('ingest'), signal);
    this.api = new Caller(() => addressesOf('api'), signal);
    const routes = [...httpRoutes(this.ingest), ...otherRoutes];
    const dice = new Dice(SEED, 'routes');
    const next = () => ({ happening: this.story.next(), route: dice.pick(routes) });
    this.events = new EventLoad(next, EVENTS_A_SECOND);
    this.decisions = new DecisionLoad(this.api, SEED);
  }

  static on({ addressesOf, deployment }: Rig, signal: AbortSignal): Workload {
    const topic = kafkaRoute(deployment.brokers, deployment.kafka.topics.events, signal);
    return new Workload(addressesOf, signal, [topic]);
  }

  /** Runs for as long as the work does, and then until every request is settled. */
  async during(work: () => Promise<void>): Promise<void> {
    const over = new AbortController();
    let loads = 2;
    const running = [this.events, this.decisions].map((load) =>
      load.run(over.signal).finally(() => (loads -= 1)),
    );
    const working = work()
      .finally(() => over.abort())
      .then(() => outwait('every request to be settled', () => loads === 0));
    await Promise.all([working, ...running]);
  }

  /** For a workload that is running. Resolves once more events and decisions have been acknowledged. */
  async progress(): Promise<void> {
    const { events, decisions } = this;
    const [sent, decided] = [events.total, decisions.acknowledged.length];
    const hasMoved = () => events.total > sent + 100 && decisions.acknowledged.length > decided + 5;
    await outwait('events and decisions to be acknowledged', hasMoved);
  }

  toString(): string {
    const { story, events, decisions, ingest, api } = this;
    const serials = new Set(decisions.acknowledged.map(({ serial }) => serial));
    return [
      `Events: ${JSON.stringify(story.counts)}`,
      `Events acknowledged: ${events.total} ${JSON.stringify(events.acknowledged)}`,
      `Decisions acknowledged: ${serials.size}`,
      `Sent again to ingest: ${ingest.refused} after 503, ${ingest.unanswered} with no answer`,
      `Sent again to the API: ${api.refused} after 503, ${api.unanswered} with no answer`,
    ].join('\n');
  }
}
