import { HttpStatus, Inject, Injectable } from '@nestjs/common';
import { readsRows, type Settings } from '@twinlake/contracts';
import type { Case, Comparison, ShownChange } from '@twinlake/contracts/console';
import { DecisionDesk } from '@twinlake/decisions';
import type { FindingEvent } from '@twinlake/messaging';
import { LakeGuide, permissionsOf, Refusal, type Caller } from '@twinlake/service';
import { AuditRepository, CheckRepository, EventRepository } from '@twinlake/store';
import { API_SETTINGS } from '../api-settings.js';
import { FindingQueries } from '../finding-queries.js';
import { speaksFor } from '../speaks-for.js';
import { Board } from './board.js';

const HISTORY = 100;

/** What a person needs in order to decide on one finding. */
@Injectable()
export class Cases {
  constructor(
    @Inject(API_SETTINGS) private readonly settings: Settings,
    @Inject(FindingQueries) private readonly findings: FindingQueries,
    @Inject(Board) private readonly board: Board,
    @Inject(LakeGuide) private readonly guide: LakeGuide,
    @Inject(DecisionDesk) private readonly desk: DecisionDesk,
    @Inject(EventRepository) private readonly events: EventRepository,
    @Inject(AuditRepository) private readonly audit: AuditRepository,
    @Inject(CheckRepository) private readonly checks: CheckRepository,
  ) {}

  async of(id: string, caller: Caller): Promise<Case> {
    const { finding, open, sequence } = await this.findings.current(id);
    const [twins, events, decisions, removal, isWaiting] = await Promise.all([
      this.board.twinsOf(finding),
      this.events.latestOf(id, sequence, HISTORY),
      this.audit.latest({ findingId: id, limit: HISTORY }),
      this.desk.removalOf(finding),
      this.checks.isAsked(id),
    ]);
    return {
      finding,
      twins,
      decisions,
      removal,
      status: open ? 'open' : 'resolved',
      changes: changesOf(events),
      mayDecide: permissionsOf(caller.roles).includes('decide') && speaksFor(caller, finding),
      checks: { isOn: readsRows(this.settings.verify), isWaiting },
    };
  }

  async comparison(id: string): Promise<Comparison> {
    const { finding } = await this.findings.current(id);
    const { table, keeper, resolution } = finding;
    const twins = (await this.board.twinsOf(finding)).first.filter((twin) => twin.id !== id);
    const others = twins.map((twin) => twin.table);
    // A table of that name may have been made since, and it is another one.
    const comparison =
      resolution === 'dropped'
        ? null
        : await this.guide.ask('comparison', { table, keeper }, others);
    if (comparison) return comparison;
    throw new Refusal(HttpStatus.NOT_FOUND, 'One of the two tables is no longer in the lake');
  }

  async askForCheck(id: string, caller: Caller): Promise<void> {
    const { finding, open } = await this.findings.current(id);
    if (!speaksFor(caller, finding)) {
      throw new Refusal(HttpStatus.FORBIDDEN, "Only the table's owners and admins may ask for it");
    }
    if (!readsRows(this.settings.verify)) {
      const cause = 'Twinlake may read no rows: set verify.locations or verify.trino';
      throw new Refusal(HttpStatus.CONFLICT, cause);
    }
    const request = open && (await this.guide.ask('checkRequest', finding.table, finding.keeper));
    if (!request) throw new Refusal(HttpStatus.CONFLICT, 'The finding is resolved');
    await this.checks.ask(id, request);
  }
}

/** Takes events newest first, and leaves out each update that changed nothing of what is shown. */
function changesOf(events: readonly string[]): ShownChange[] {
  const changes = events.map((body) => {
    const { time: at, type, data } = JSON.parse(body) as FindingEvent;
    const { keeper, confidence, action, resolution } = data;
    const kind = type.slice(type.lastIndexOf('.') + 1) as ShownChange['type'];
    return { at, type: kind, state: { keeper, confidence, action, resolution } };
  });
  return changes
    .filter(
      ({ type, state }, place) =>
        type !== 'updated' || JSON.stringify(state) !== JSON.stringify(changes[place + 1]?.state),
    )
    .map(({ at, type, state }) => ({ at, type, ...state }));
}
