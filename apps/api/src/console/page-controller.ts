import { join } from 'node:path';
import { Controller, HttpStatus, Inject, Param, Res } from '@nestjs/common';
import { Refusal, Serves } from '@twinlake/service';
import type { Response } from 'express';
import { PAGE_ROUTES } from './page-routes.js';

export const CONSOLE_FOLDER = Symbol('The folder of the built console');

/** An asset's name holds a digest of its content. */
const FOR_EVER = 'public, max-age=31536000, immutable';

@Controller()
export class PageController {
  constructor(@Inject(CONSOLE_FOLDER) private readonly folder: string) {}

  @Serves(PAGE_ROUTES.console)
  async page(@Res() response: Response): Promise<void> {
    if (response.req.accepts('html', 'json') === 'json') response.redirect('api/v1/routes');
    else await send(response, this.folder, 'index.html', 'no-store');
  }

  @Serves(PAGE_ROUTES.asset)
  asset(@Param('file') file: string, @Res() response: Response): Promise<void> {
    return send(response, join(this.folder, 'assets'), file, FOR_EVER);
  }

  @Serves(PAGE_ROUTES.link)
  link(@Param('id') id: string, @Res() response: Response): void {
    const place = response.req.accepts('json', 'html') === 'html' ? '#' : 'api/v1';
    response.redirect(`../${place}/findings/${encodeURIComponent(id)}`);
  }
}

/** Express refuses a name that leads out of `root`. */
function send(response: Response, root: string, file: string, caching: string): Promise<void> {
  const options = { root, acceptRanges: false, headers: { 'Cache-Control': caching } };
  return new Promise((resolve, reject) => {
    response.sendFile(file, options, (fault?: Error) => {
      if (fault) reject(new Refusal(HttpStatus.NOT_FOUND, 'The console has no such file'));
      else resolve();
    });
  });
}
