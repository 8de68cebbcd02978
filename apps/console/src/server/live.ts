import { useEffect, useState } from 'react';
import { answers, renewAnswers, SESSION_KEY } from './answers.js';

/** The least time between two renewals, however fast events come. */
const CALM_MILLIS = 1000;
const RECONNECT_MILLIS = 2000;

export type Connection = 'connecting' | 'live' | 'lost';

/** Renews the answers whenever a finding changes. */
export function useLiveAnswers(): Connection {
  const [connection, setConnection] = useState<Connection>('connecting');
  useEffect(() => follow(setConnection), []);
  return connection;
}

/**
 * Events are only a signal, so none needs to be replayed: each new stream renews everything. A hidden
 * tab holds no stream, since a browser has six connections to a server for all its tabs.
 */
function follow(report: (connection: Connection) => void): () => void {
  const renew = calmed(renewAnswers);
  let stream: EventSource | undefined;
  let retry: number | undefined;

  const close = (): void => {
    clearTimeout(retry);
    stream?.close();
  };
  const open = (): void => {
    close();
    if (document.hidden) return;
    let wasOpen = false;
    stream = new EventSource('api/v1/events');
    stream.onmessage = renew;
    stream.onopen = () => {
      wasOpen = true;
      report('live');
      renew();
    };
    // A browser gives a stream up for good after an HTTP error, so reconnecting is not left to it.
    stream.onerror = () => {
      close();
      retry = window.setTimeout(open, wasOpen ? CALM_MILLIS : RECONNECT_MILLIS);
      if (wasOpen) return;
      report('lost');
      void answers.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
    };
  };

  open();
  document.addEventListener('visibilitychange', open);
  return () => {
    document.removeEventListener('visibilitychange', open);
    close();
  };
}

/** Calls during a run, or just after it, amount to one more run. */
function calmed(work: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const run = async (): Promise<void> => {
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, CALM_MILLIS));
    }
    isRunning = false;
  };
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}
