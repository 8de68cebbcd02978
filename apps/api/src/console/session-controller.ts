import { Controller, HttpStatus, Inject, Query, Req, Res, UseInterceptors } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import type { Session } from '@twinlake/contracts/console';
import {
  bearerOf,
  callerOf,
  holderOf,
  permissionsOf,
  Refusal,
  Serves,
  Sessions,
} from '@twinlake/service';
import type { Request, Response } from 'express';
import { API_SETTINGS } from '../api-settings.js';
import { OutageInterceptor } from '../outage-interceptor.js';
import { Login } from './login.js';
import { SESSION_ROUTES } from './session-routes.js';

@Controller()
export class SessionController {
  constructor(
    @Inject(API_SETTINGS) private readonly settings: Settings,
    @Inject(Sessions) private readonly sessions: Sessions,
    @Inject(Login) private readonly trip: Login,
  ) {}

  @Serves(SESSION_ROUTES.session)
  session(@Req() request: Request): Session {
    const { name, roles, via, csrfToken = null } = callerOf(request);
    return { name, roles, permissions: permissionsOf(roles), via, csrfToken };
  }

  @Serves(SESSION_ROUTES.begin)
  @UseInterceptors(OutageInterceptor)
  begin(@Res({ passthrough: true }) response: Response): Promise<void> {
    const token = bearerOf(response.req.headers);
    if (token === undefined || !holderOf(this.settings.auth.tokens, token)) {
      throw new Refusal(HttpStatus.BAD_REQUEST, 'Only a token from auth.tokens begins a session');
    }
    return this.sessions.beginForToken(token, response);
  }

  @Serves(SESSION_ROUTES.logout)
  @UseInterceptors(OutageInterceptor)
  logout(@Res({ passthrough: true }) response: Response): Promise<void> {
    return this.sessions.end(response);
  }

  @Serves(SESSION_ROUTES.login)
  async login(@Query('choose') choose: unknown, @Res() response: Response): Promise<void> {
    response.redirect(await this.trip.begin(choose !== undefined, response));
  }

  @Serves(SESSION_ROUTES.callback)
  async callback(@Res() response: Response): Promise<void> {
    response.redirect(await this.trip.finish(response));
  }
}
