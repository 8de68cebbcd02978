import { once } from 'node:events';
import { createServer } from 'node:net';

/** The preferred port if it can be bound, or else 0, which asks the system for a free one. */
export async function portOrAny(host: string, preferred: number): Promise<number> {
  const probe = createServer().listen(preferred, host);
  try {
    await once(probe, 'listening');
  } catch {
    return 0;
  }
  await once(probe.close(), 'close');
  return preferred;
}
