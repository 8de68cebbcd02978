import { Controller, Inject, Query, UseInterceptors } from '@nestjs/common';
import { Serves } from '@twinlake/service';
import { NotificationQueries } from './notification-queries.js';
import {
  NOTIFICATION_ROUTES,
  noticeFilterSchema,
  unreachedFilterSchema,
} from './notification-routes.js';
import type { NoticeList, UnreachedList } from './notification-routes.js';
import { OutageInterceptor } from './outage-interceptor.js';
import { readPage } from './paging.js';
import { readParameters } from './parameters.js';

@Controller()
@UseInterceptors(OutageInterceptor)
export class NotificationController {
  constructor(@Inject(NotificationQueries) private readonly queries: NotificationQueries) {}

  @Serves(NOTIFICATION_ROUTES.notices)
  list(@Query() query: unknown): Promise<NoticeList> {
    return this.queries.list(readPage(query), readParameters(noticeFilterSchema, query));
  }

  @Serves(NOTIFICATION_ROUTES.unreached)
  unreached(@Query() query: unknown): Promise<UnreachedList> {
    const { include } = readParameters(unreachedFilterSchema, query);
    return this.queries.unreached(readPage(query), include === 'detours');
  }
}
