import type { Request, Response } from 'express';
import { parse } from 'cookie';
import { isLoopbackHost } from './loopback.js';

/** One cookie that scripts cannot read, and that other sites' forms and frames do not carry. */
export class Cookie {
  /** `site` is the console's configured address, if it has one. */
  constructor(
    private readonly name: string,
    private readonly site: string | undefined,
  ) {}

  read(request: Request): string | undefined {
    return parse(request.headers.cookie ?? '')[this.nameFor(request)];
  }

  write(response: Response, value: string, maxAge: number): void {
    response.cookie(this.nameFor(response.req), value, { ...this.options(response.req), maxAge });
  }

  clear(response: Response): void {
    response.clearCookie(this.nameFor(response.req), this.options(response.req));
  }

  /** The prefix keeps a neighbouring subdomain from planting the cookie. */
  private nameFor(request: Request): string {
    return this.isSecure(request) ? `__Host-${this.name}` : this.name;
  }

  private options(request: Request): { httpOnly: true; sameSite: 'lax'; secure: boolean } {
    return { httpOnly: true, sameSite: 'lax', secure: this.isSecure(request) };
  }

  /** Only loopback, or an address that is configured with `http:`, goes without TLS. */
  private isSecure({ headers }: Request): boolean {
    return this.site?.startsWith('https:') ?? !isLoopbackHost(headers.host ?? '');
  }
}
