import type { CatalogSettings, Settings } from '@twinlake/contracts';
import { encodeFacts, type FactLog, type FactMessage } from '@twinlake/messaging';
import { readEvent } from '@twinlake/openlineage';
import { logFault, type Chore } from '@twinlake/service';

/** A crawl of each configured catalog. They are the verifier's, as it is the one that may reach the lake. */
export function crawlChores(settings: Settings, log: FactLog): Chore[] {
  return settings.catalogs.map((catalog) => ({
    name: `crawl ${catalog.name}`,
    everyMillis: catalog.everyMillis,
    work: (signal) => crawlInto(log, catalog, settings, signal),
  }));
}

async function crawlInto(
  log: FactLog,
  catalog: CatalogSettings,
  settings: Settings,
  signal: AbortSignal,
): Promise<void> {
  const { crawl } = await import('@twinlake/catalogs');
  const problems: string[] = [];
  for await (const items of crawl(catalog, settings, signal)) {
    const now = Date.now();
    const messages: FactMessage[] = [];
    for (const item of items) {
      const reading =
        'event' in item ? readEvent(item.event, now) : ({ ok: false, ...item } as const);
      if (reading.ok) messages.push(encodeFacts(reading.facts, now));
      else problems.push(reading.reason);
    }
    await log.append(messages);
  }
  if (problems.length > 0) {
    const advice = `"twinlake tables catalog:${catalog.name}" lists them`;
    logFault(
      `The crawl of ${catalog.name} met ${problems.length} problems: ${advice}`,
      problems.at(-1),
    );
  }
}
