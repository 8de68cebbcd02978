import type { IncomingMessage } from 'node:http';
import { Controller, HttpStatus, Inject, Req } from '@nestjs/common';
import { Refusal, Serves } from '@twinlake/service';
import { Admission } from './admission.js';
import { toBatchReceipt, type BatchReceipt } from './batch-receipt.js';
import { Intake } from './intake.js';
import { LINEAGE_ROUTES } from './lineage-routes.js';

@Controller()
export class LineageController {
  constructor(
    @Inject(Admission) private readonly admission: Admission,
    @Inject(Intake) private readonly intake: Intake,
  ) {}

  @Serves(LINEAGE_ROUTES.event)
  event(@Req() request: IncomingMessage): Promise<void> {
    return this.admission.admit(request, async (body) => {
      if (Array.isArray(body)) {
        throw new Refusal(HttpStatus.BAD_REQUEST, `Send an array to ${LINEAGE_ROUTES.batch.path}`);
      }
      const [refused] = await this.intake.accept([body], traceOf(request));
      if (refused) throw new Refusal(HttpStatus.BAD_REQUEST, refused.reason);
    });
  }

  @Serves(LINEAGE_ROUTES.batch)
  batch(@Req() request: IncomingMessage): Promise<BatchReceipt> {
    return this.admission.admit(request, async (body) => {
      if (!Array.isArray(body)) {
        throw new Refusal(HttpStatus.BAD_REQUEST, 'A batch must be a JSON array of events');
      }
      return toBatchReceipt(body.length, await this.intake.accept(body, traceOf(request)));
    });
  }
}

function traceOf({ headers }: IncomingMessage): string | undefined {
  return headers['traceparent']?.toString();
}
