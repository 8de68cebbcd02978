import { Module, type DynamicModule } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import type { Route } from '@twinlake/service';
import { API_ROUTES } from './api-routes.js';
import { API_SETTINGS } from './api-settings.js';
import { AuditQueries } from './audit-queries.js';
import { Board } from './console/board.js';
import { Cases } from './console/cases.js';
import { LakeController } from './console/lake-controller.js';
import { LAKE_ROUTES } from './console/lake-routes.js';
import { Login } from './console/login.js';
import { OperationController } from './console/operation-controller.js';
import { OPERATION_ROUTES } from './console/operation-routes.js';
import { CONSOLE_FOLDER, PageController } from './console/page-controller.js';
import { PAGE_ROUTES } from './console/page-routes.js';
import { ReviewController } from './console/review-controller.js';
import { REVIEW_ROUTES } from './console/review-routes.js';
import { SessionController } from './console/session-controller.js';
import { SESSION_ROUTES } from './console/session-routes.js';
import { UndeliveredQueries } from './console/undelivered-queries.js';
import { DecisionController } from './decision-controller.js';
import { DECISION_ROUTES } from './decision-routes.js';
import { Decisions } from './decisions.js';
import { DescriptionController, ROUTES } from './description-controller.js';
import { EventController } from './event-controller.js';
import { FactController } from './fact-controller.js';
import { FactQueries } from './fact-queries.js';
import { FACT_ROUTES } from './fact-routes.js';
import { FindingController } from './finding-controller.js';
import { FindingQueries } from './finding-queries.js';
import { NotificationController } from './notification-controller.js';
import { NotificationQueries } from './notification-queries.js';
import { NOTIFICATION_ROUTES } from './notification-routes.js';

/**
 * Needs the `Database`, its repositories, a `DecisionDesk`, an `EventFeed`, a `DetectorProgress`, a
 * `LakeGuide` and `DeadLetters` from its host.
 */
@Module({})
export class ApiModule {
  /** `otherRoutes` are those of the other modules, which this one describes with its own. */
  static register(
    otherRoutes: readonly Route[],
    settings: Settings,
    consoleFolder: string,
  ): DynamicModule {
    const routes = [
      ...Object.values(API_ROUTES),
      ...Object.values(DECISION_ROUTES),
      ...Object.values(NOTIFICATION_ROUTES),
      ...Object.values(FACT_ROUTES),
      ...Object.values(REVIEW_ROUTES),
      ...Object.values(LAKE_ROUTES),
      ...Object.values(OPERATION_ROUTES),
      ...Object.values(SESSION_ROUTES),
      ...Object.values(PAGE_ROUTES),
      ...otherRoutes,
    ];
    return {
      module: ApiModule,
      controllers: [
        FindingController,
        EventController,
        DescriptionController,
        DecisionController,
        NotificationController,
        FactController,
        ReviewController,
        LakeController,
        OperationController,
        SessionController,
        PageController,
      ],
      providers: [
        FindingQueries,
        Decisions,
        AuditQueries,
        NotificationQueries,
        FactQueries,
        Board,
        Cases,
        UndeliveredQueries,
        Login,
        { provide: API_SETTINGS, useValue: settings },
        { provide: CONSOLE_FOLDER, useValue: consoleFolder },
        { provide: ROUTES, useValue: routes },
      ],
    };
  }
}
