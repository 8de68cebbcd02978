import type { Settings } from '@twinlake/contracts';
import type { Fields } from '../log.js';

/** One thing that a service does about an event. It is a line in the log, and a span. */
export interface Step {
  /** Its W3C `traceparent`, which the next step takes as its parent. */
  trace: string;
  /** A step that is never ended, because its work will be done again, leaves no record. */
  end(fields: Fields): void;
}

export interface Trail {
  /** Without a valid parent it begins a new trace. `at` is in milliseconds since 1970. */
  begin(name: string, parent?: string, at?: number): Step;
  close(): Promise<void>;
}

let current: Trail | null = null;

/** Null unless events are followed, so that `trail()?.…` costs nothing by default. */
export function trail(): Trail | null {
  return current;
}

/** Follows the events of this process as the settings ask, until the returned function is called. */
export async function followEvents(
  settings: Pick<Settings, 'log' | 'traces'>,
  roles: readonly string[],
): Promise<() => Promise<void>> {
  if (settings.log.level === 'error' && !settings.traces) return () => Promise.resolve();
  const { openTrail } = await import('./open-trail.js');
  const own = (current = await openTrail(settings, roles));
  return () => {
    current = null;
    return own.close();
  };
}
