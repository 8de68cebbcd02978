import {
  executesRemovals,
  type AuditEntry,
  type Finding,
  type Instructions,
  type Removal,
  type RemovalSettings,
} from '@twinlake/contracts';
import type { Case } from '@twinlake/contracts/console';
import type { Store } from '@twinlake/store';
import { AuditLog, statusOf } from './audit-log.js';
import type { Actor, DecisionRequest } from './decision-request.js';
import { DecisionRefused, type DecisionResult } from './decision-result.js';
import { instructionsFor } from './instructions.js';
import { obstaclesByHand, obstaclesTo } from './judge-removal.js';
import { judge } from './judge.js';

export interface DeskStore {
  audit: Pick<Store['audit'], 'head' | 'append' | 'standing' | 'findRequest' | 'list'>;
  findings: Pick<Store['findings'], 'find'>;
  removals: Pick<Store['removals'], 'active' | 'find' | 'latestOf'>;
}

/** Takes decisions, the same way whether they come from Slack, the API or the command line. */
export class DecisionDesk {
  private readonly log: AuditLog;

  constructor(
    private readonly store: DeskStore,
    private readonly settings: RemovalSettings,
    now?: () => number,
  ) {
    this.log = new AuditLog(store.audit, now);
  }

  /** Whether `remove` is executed, and not answered with instructions. */
  get executes(): boolean {
    return executesRemovals(this.settings);
  }

  /** Resolves once the decision is durable. The finding shows it a moment later. Rejects with `DecisionRefused`. */
  async decide(findingId: string, request: DecisionRequest, actor: Actor): Promise<DecisionResult> {
    const { audit, findings, removals } = this.store;
    let earlier = null as AuditEntry | null;
    const recorded = await this.log.record(async () => {
      const stored = await findings.find(findingId);
      if (!stored) throw new DecisionRefused('unknown', 'No finding has had this id');
      if (!(await actor.mayDecide(stored.finding))) {
        throw new DecisionRefused(
          'forbidden',
          "Only the table's owners and admins may decide on it",
        );
      }
      earlier = request.requestId ? await audit.findRequest(findingId, request.requestId) : null;
      if (earlier) return null;

      const history = await audit.list({ findingId, after: 0 });
      const verdict = judge(request, actor, {
        ...stored,
        standing: await audit.standing(findingId),
        last: history.findLast(({ via }) => via !== 'twinlake') ?? null,
        removal: await removals.latestOf(findingId),
        active: request.action === 'remove' ? await removals.active() : [],
        settings: this.settings,
        now: this.log.now(),
      });
      if ('deed' in verdict) return verdict.deed;
      earlier = verdict.repeats;
      return null;
    });
    const decision = recorded ?? earlier;
    if (!decision) throw new Error('A request was neither recorded nor repeated');
    const removal = decision.removalId ? await removals.find(decision.removalId) : null;
    return {
      decision,
      repeated: !recorded,
      removal: removal && statusOf(removal),
      instructions: removal?.state === 'instructed' ? await this.instructions(removal) : null,
    };
  }

  /** Where a removal of the finding's table stands, and what would refuse one now. */
  async removalOf(finding: Finding): Promise<Case['removal']> {
    const { settings, executes: isExecuted } = this;
    const latest = await this.store.removals.latestOf(finding.id);
    const others = (await this.store.removals.active()).filter(({ id }) => id !== latest?.id);
    const obstacles = obstaclesTo({ finding, writerStopped: true, others, settings });
    return {
      latest: latest && statusOf(latest),
      isExecuted,
      obstacles: obstacles.map(({ text }) => text),
      instructions: latest?.state === 'instructed' ? await this.instructions(latest) : null,
    };
  }

  /** `DROP` is shown only while every guard holds, even to a repeated request. */
  private async instructions({ id, finding: seen }: Removal): Promise<Instructions | null> {
    const stored = await this.store.findings.find(seen.id);
    if (!stored?.open || stored.finding.binding !== seen.binding) return null;
    const others = (await this.store.removals.active()).filter((other) => other.id !== id);
    const isSafe = obstaclesByHand(stored.finding, others, this.settings).length === 0;
    return isSafe ? instructionsFor(stored.finding, { id }) : null;
  }
}
