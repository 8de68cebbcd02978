import { TwinlakeClient } from '@twinlake/client';
import { ServerLink } from '@twinlake/client/server-link';
import { SHARED_FACTS_FORMAT, SHARED_KINDS, type SharedFact } from '@twinlake/contracts';
import { parseJson } from '@twinlake/openlineage';
import { z } from 'zod';
import { CommandError, messageOf } from '../exit.js';

const PAGE = { facts: 1000, timeoutMillis: 60_000 };

const pageSchema = z.object({
  format: z.number(),
  facts: z.array(z.looseObject({ kind: z.string() })),
  next: z.string().nullable(),
});
type Page = z.infer<typeof pageSchema>;

const STATUSES: Record<number, string> = {
  401: 'it needs a valid token (401): set TWINLAKE_TOKEN',
  403: 'it needs a token with the viewer, owner or admin role (403)',
  404: 'it does not serve facts (404): it is an older Twinlake, or lacks the api role',
  503: 'it is not ready (503): try again',
};

export function isServer(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** A server's stored facts, a page at a time. It only reads. */
export async function* serverFacts(url: string, token = ''): AsyncIterable<SharedFact[]> {
  const link = linkTo(url, token);
  const seen = new Set<string>();
  let cursor: string | null = '';
  while (cursor !== null) {
    seen.add(cursor);
    let page: Page;
    try {
      page = await readPage(link, cursor);
      if (page.next !== null && seen.has(page.next)) throw link.failure('its pages repeat');
    } catch (error) {
      const fault = link.explain(error);
      const advice = STATUSES[fault.status ?? 0];
      throw new CommandError((advice ? link.failure(advice) : fault).message);
    }
    yield page.facts as unknown as SharedFact[];
    cursor = page.next;
  }
}

/** The client's checks never quote the address or the token. */
function linkTo(url: string, token: string): ServerLink {
  try {
    new TwinlakeClient({ url, token });
  } catch (error) {
    throw new CommandError(messageOf(error));
  }
  return new ServerLink(url, token);
}

async function readPage(link: ServerLink, cursor: string): Promise<Page> {
  const route = `facts?limit=${PAGE.facts}&cursor=${encodeURIComponent(cursor)}`;
  const response = await link.request(route, { signal: AbortSignal.timeout(PAGE.timeoutMillis) });
  const json = parseJson(await response.text());
  const page = pageSchema.safeParse(json.ok && json.value).data;
  if (!page) throw link.failure('its answer is not a page of facts');
  const kinds: readonly string[] = SHARED_KINDS;
  const isKnown =
    page.format === SHARED_FACTS_FORMAT && page.facts.every(({ kind }) => kinds.includes(kind));
  if (isKnown) return page;
  throw link.failure("its facts are in another format: use the server's version of Twinlake");
}
