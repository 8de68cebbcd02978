import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inCheckout } from '../infra/checkout.js';
import { query } from '../infra/postgres.js';
import type { ServiceProcess } from '../infra/service-process.js';
import { until } from '../infra/until.js';

/** `memoryOf` needs the service to have started with these. */
export const NODE_OPTIONS = `--import=${pathToFileURL(inCheckout('test/chaos/report-memory.js'))}`;

export async function memoryOf(service: ServiceProcess): Promise<NodeJS.MemoryUsage> {
  const seen = service.stderr.length;
  service.signal('SIGUSR2');
  const report = () => /^memory (.*)\n/m.exec(service.stderr.slice(seen))?.[1];
  return JSON.parse(await until(`${service.role} to report its memory`, report));
}

export async function databaseBytes(url: string): Promise<number> {
  const sql = 'SELECT pg_database_size(current_database()) AS bytes';
  const [{ bytes }] = await query<{ bytes: string }>(url, sql);
  return Number(bytes);
}

/** A file that goes while the folder is read counts for nothing. */
export async function folderBytes(folder: string): Promise<number> {
  const sizeOf = (name: string) =>
    stat(join(folder, name)).then(
      ({ size }) => size,
      () => 0,
    );
  const sizes = await Promise.all((await readdir(folder, { recursive: true })).map(sizeOf));
  return sizes.reduce((sum, size) => sum + size, 0);
}
