import type { DeadLetters } from '@twinlake/api';
import type { EventFeed, FactLog, Publisher } from '@twinlake/messaging';
import type { KafkaBatchServer } from '@twinlake/messaging/kafka';
import type { Store } from '@twinlake/store';

/** All that the services know of where messages and state are kept. */
export interface Adapters {
  log: FactLog;
  /** Null in a process that only ingests. */
  state: { store: Store; feed: EventFeed } | null;
  /** Null in the embedded server. */
  kafka: { publisher: Publisher; consumers: readonly KafkaBatchServer[] } | null;
  deadLetters: DeadLetters;
  /** Why the services cannot work now. */
  obstacles(): (string | null)[];
  /** Resolves once messages can flow, or the signal aborts. It rejects with a `StartError`. */
  connect(signal: AbortSignal): Promise<void>;
  /** Looks after the database until the signal aborts. It rejects if waiting cannot mend it. */
  watch(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
