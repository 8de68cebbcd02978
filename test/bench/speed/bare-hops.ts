import { fork } from 'node:child_process';
import { once } from 'node:events';

export interface Hop {
  brokers: string[];
  from: string;
  to?: string;
  mark?: string;
  databaseUrl?: string;
}

/** Runs each hop of a baseline in a process of its own, as the services are. */
export async function withHops<Result>(hops: Hop[], use: () => Promise<Result>): Promise<Result> {
  const children = hops.map((hop) =>
    fork('test/bench/speed/bare-hop.js', [JSON.stringify(hop)], { execArgv: [] }),
  );
  const exits = children.map((child) => once(child, 'exit'));
  const failure = Promise.race(exits).then(() => Promise.reject(new Error('A bare hop has ended')));
  try {
    await Promise.race([failure, Promise.all(children.map((child) => once(child, 'message')))]);
    return await Promise.race([failure, use()]);
  } finally {
    for (const child of children) child.kill('SIGKILL');
    await Promise.all(exits);
  }
}
