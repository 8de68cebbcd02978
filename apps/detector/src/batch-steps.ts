import type { Fact, FindingChange, TableRef } from '@twinlake/contracts';
import { decodeFacts, type FactMessage } from '@twinlake/messaging';
import type { Step, Trail } from '@twinlake/service';

/** The steps of one batch: each followed event is applied, and each change follows from one of them. */
export class BatchSteps {
  private readonly applied: { message: FactMessage; step: Step }[];
  private changed: { change: FindingChange; step: Step }[] = [];

  constructor(
    private readonly trail: Trail,
    messages: readonly FactMessage[],
  ) {
    this.applied = messages
      .filter(({ trace }) => trace)
      .map((message) => ({ message, step: trail.begin('Event applied', message.trace) }));
  }

  /**
   * The engine settles a batch as a whole. So a change is put down to the last event that is about
   * its table, or else about its keeper, or else to the batch's only event.
   */
  tracesOf(changes: readonly FindingChange[]): string[] {
    const lastAbout = new Map<string, Step>();
    for (const { message, step } of changes.length > 0 ? this.applied : []) {
      for (const { name } of decodeFacts(message).flatMap(subjectsOf)) lastAbout.set(name, step);
    }
    const only = this.applied.length === 1 ? this.applied[0]?.step : undefined;
    this.changed = changes.map((change) => {
      const { table, keeper } = change.finding;
      const cause = lastAbout.get(table.name) ?? lastAbout.get(keeper.name) ?? only;
      return { change, step: this.trail.begin(`Finding ${change.type}`, cause?.trace) };
    });
    return this.changed.map(({ step }) => step.trace);
  }

  committed(): void {
    for (const { message, step } of this.applied) {
      step.end({ millis: Date.now() - message.receivedAt });
    }
    for (const { change, step } of this.changed) {
      const { id, table, keeper, confidence } = change.finding;
      step.end({ finding: id, table: table.name, keeper: keeper.name, confidence });
    }
  }
}

function subjectsOf(fact: Fact): TableRef[] {
  if (fact.kind !== 'run' && fact.kind !== 'table') return [];
  return (fact.kind === 'run' ? fact.outputs : [fact]).flatMap(({ table, claims }) => [
    table,
    ...claims.flatMap((claim) => (claim.kind === 'alias' ? claim.alias : [])),
  ]);
}
