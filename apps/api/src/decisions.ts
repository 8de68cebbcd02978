import { setTimeout as sleep } from 'node:timers/promises';
import { HttpStatus, Inject, Injectable } from '@nestjs/common';
import type { AuditEntry, Finding } from '@twinlake/contracts';
import type { BulkResult } from '@twinlake/contracts/console';
import { DecisionDesk, DecisionRefused } from '@twinlake/decisions';
import type { DecisionRequest, DecisionResult } from '@twinlake/decisions';
import { DetectorProgress, Refusal, type Caller } from '@twinlake/service';
import { FindingRepository, type StoredFinding } from '@twinlake/store';
import type { BulkRequest } from './decision-routes.js';
import { CATCH_UP_MILLIS, catchUp } from './catch-up.js';
import { speaksFor } from './speaks-for.js';

const POLL_MILLIS = 25;

const STATUSES: Record<DecisionRefused['cause'], HttpStatus> = {
  invalid: HttpStatus.BAD_REQUEST,
  forbidden: HttpStatus.FORBIDDEN,
  unknown: HttpStatus.NOT_FOUND,
  resolved: HttpStatus.CONFLICT,
  changed: HttpStatus.CONFLICT,
  decided: HttpStatus.CONFLICT,
  unsafe: HttpStatus.CONFLICT,
};

/** Takes a caller's decision, so that their next read shows it. */
@Injectable()
export class Decisions {
  constructor(
    @Inject(DecisionDesk) private readonly desk: DecisionDesk,
    @Inject(FindingRepository) private readonly findings: FindingRepository,
    @Inject(DetectorProgress) private readonly detector: DetectorProgress,
  ) {}

  async take(id: string, request: DecisionRequest, caller: Caller): Promise<DecisionResult> {
    await catchUp(this.detector);
    const result = await this.record(id, request, caller);
    if (result instanceof Refusal) throw result;
    await this.untilShown(result.decision);
    return result;
  }

  /** Each finding is judged alone, so one that is refused does not hold back the others. */
  async takeAll({ findings, ...request }: BulkRequest, caller: Caller): Promise<BulkResult> {
    await catchUp(this.detector);
    const results: BulkResult['results'] = [];
    const entries: AuditEntry[] = [];
    for (const { id, seen } of findings) {
      const result = await this.record(id, { ...request, seen }, caller);
      if (result instanceof Refusal) {
        results.push({
          id,
          statusCode: result.getStatus(),
          message: result.message,
          repeated: false,
        });
      } else {
        results.push({ id, statusCode: HttpStatus.OK, message: null, repeated: result.repeated });
        entries.push(result.decision);
      }
    }
    for (const entry of entries) await this.untilShown(entry);
    return { results };
  }

  private async record(
    id: string,
    request: DecisionRequest,
    caller: Caller,
  ): Promise<DecisionResult | Refusal> {
    const mayDecide = (finding: Finding): boolean => speaksFor(caller, finding);
    try {
      return await this.desk.decide(id, request, { by: caller.name, via: 'api', mayDecide });
    } catch (fault) {
      if (!(fault instanceof DecisionRefused)) throw fault;
      return new Refusal(STATUSES[fault.cause], fault.message);
    }
  }

  /** The decision is durable by now, so neither a slow detector nor a failed read undoes the answer. */
  private async untilShown(entry: AuditEntry): Promise<void> {
    const deadline = Date.parse(entry.at) + CATCH_UP_MILLIS;
    while (Date.now() < deadline) {
      const stored = await this.findings.find(entry.findingId).catch(() => null);
      if (!stored || shows(stored, entry)) return;
      await sleep(POLL_MILLIS);
    }
  }
}

function shows({ finding, open }: StoredFinding, { action, at }: AuditEntry): boolean {
  const shownAt = finding.decision?.at;
  if (!shownAt) return !open || action === 'reopen' || action === 'restore';
  return shownAt >= at;
}
