import { mayCarryPassword, type TrinoSettings } from '@twinlake/contracts';
import { LakeError } from '@twinlake/lake';
import pRetry from 'p-retry';
import type { QueryIterator } from 'trino-client';

type Client = ConstructorParameters<typeof QueryIterator>[0];
type HttpError = Error & { code?: string; status?: number };

export interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  /** From the server's root. */
  path: string;
  body?: string;
  headers?: Record<string, string>;
  signal: AbortSignal;
}

/** Trino answers a poll within seconds, however long the query runs. */
const SILENCE_MILLIS = 120_000;
/** The protocol asks a client to try these again. */
const BUSY = [429, 502, 503, 504];
const RETRY = { retries: 3, minTimeout: 100, factor: 4, maxTimeout: 1500 };

/** Requests go to the configured server alone: through no proxy, and after no redirect. */
export class Connection {
  private client: Promise<Client> | undefined;

  constructor(private readonly settings: TrinoSettings) {}

  /** The answer's text. */
  async send({ method, path, body, headers, signal }: Request): Promise<string> {
    const server = new URL(this.settings.url);
    if (this.settings.password !== null && !mayCarryPassword(server)) {
      throw new LakeError('forbidden', "Trino's password is sent only over https or to loopback");
    }
    const client = await (this.client ??= this.createClient());
    const request = (): Promise<string> =>
      client.request<string>({
        method,
        url: server.origin + path,
        data: body,
        headers: { 'Content-Type': 'text/plain; charset=utf-8', ...headers },
        signal,
        responseType: 'text',
        timeout: SILENCE_MILLIS,
        proxy: false,
        maxRedirects: 0,
      });
    const shouldRetry = ({ status = 0 }: HttpError): boolean => BUSY.includes(status);
    return pRetry(request, { ...RETRY, shouldRetry }).catch((error: unknown) => {
      throw httpFault(error as HttpError);
    });
  }

  /**
   * The package's own iterator hides a query until it has rows, so it could not be cancelled, and
   * follows any address that the server names. Hence the client beneath it.
   */
  private async createClient(): Promise<Client> {
    const { BasicAuth, Trino } = await import('trino-client');
    const { user, password } = this.settings;
    const trino = Trino.create({
      source: 'twinlake',
      ...(password !== null && { auth: new BasicAuth(user, password) }),
      extraHeaders: {
        'X-Trino-User': user,
        'X-Trino-Time-Zone': 'UTC',
        // Without it, Trino reports every timestamp as having milliseconds.
        'X-Trino-Client-Capabilities': 'PARAMETRIC_DATETIME',
      },
    });
    return trino['client'] as Client;
  }
}

/** The error holds the request, password and all, so only these two fields leave here. */
function httpFault({ status, code = 'no answer' }: HttpError): LakeError {
  if (status === 401 || status === 403) {
    return new LakeError('forbidden', `Trino refused the user or password (HTTP ${status})`);
  }
  const cause = status === undefined ? code : `HTTP ${status}`;
  return new LakeError('unreachable', `Trino could not be reached (${cause})`);
}
