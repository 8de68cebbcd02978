import type { CatalogSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { CatalogFault } from '../catalog.js';

const PATIENCE_MILLIS = 60_000;
/** A token that has run out gives one of these. */
const EXPIRED = [401, 419];
const PASSING = [408, 429, 502, 503, 504];

const grantSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/) });

export type Query = Record<string, string>;

/** Requests go to the configured addresses alone, after no redirect. */
export class RestClient {
  private grant: Promise<string> | null = null;

  constructor(
    private readonly chosen: CatalogSettings,
    private readonly signal: AbortSignal,
  ) {}

  /** Null if there is no such thing. */
  async get<Answer>(path: string, query: Query, schema: z.ZodType<Answer>): Promise<Answer | null> {
    const url = `${this.chosen.url}/v1/${path}?${new URLSearchParams(query).toString()}`;
    const ask = async (): Promise<Reply> => {
      const token = await this.token();
      return this.send(url, {
        headers: token === null ? {} : { Authorization: `Bearer ${token}` },
      });
    };
    let reply = await ask();
    if (this.grant && EXPIRED.includes(reply.status)) {
      this.grant = null;
      reply = await ask();
    }
    return reply.status === 404 ? null : answerIn(reply, schema);
  }

  /** The configured one, or one for the client's credentials by OAuth 2. */
  private async token(): Promise<string | null> {
    const { url, token, tokenUrl, user, password, scope } = this.chosen;
    if (token !== null || password === null) return token;
    const client = { ...(user !== null && { client_id: user }), client_secret: password };
    const body = new URLSearchParams({ grant_type: 'client_credentials', scope, ...client });
    this.grant ??= this.send(tokenUrl ?? `${url}/v1/oauth/tokens`, { method: 'POST', body })
      .then((reply) => answerIn(reply, grantSchema).access_token)
      .catch((fault: unknown) => {
        this.grant = null;
        throw fault;
      });
    return this.grant;
  }

  private async send(url: string, init: RequestInit): Promise<Reply> {
    // Held to the end: Node 20 may collect a timeout that only `AbortSignal.any` refers to.
    const timeout = AbortSignal.timeout(PATIENCE_MILLIS);
    const signal = AbortSignal.any([this.signal, timeout]);
    try {
      const response = await fetch(url, { ...init, redirect: 'manual', signal });
      return { status: response.status, text: await response.text() };
    } catch (fault) {
      const code = timeout.aborted ? null : (fault as { cause?: { code?: string } }).cause?.code;
      throw new CatalogFault(`cannot be reached (${code ?? 'no answer'})`, true);
    }
  }
}

interface Reply {
  status: number;
  text: string;
}

function answerIn<Answer>({ status, text }: Reply, schema: z.ZodType<Answer>): Answer {
  if ([...EXPIRED, 403].includes(status))
    throw new CatalogFault(`refused the credentials (HTTP ${status})`);
  if (status !== 200) throw new CatalogFault(`answered HTTP ${status}`, PASSING.includes(status));
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new CatalogFault('does not answer as an Iceberg REST catalog');
  }
}
