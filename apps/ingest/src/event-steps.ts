import { decodeFacts, type FactMessage } from '@twinlake/messaging';
import { trail, type Fields } from '@twinlake/service';

/** Where events came from. */
export interface Origin {
  name: string;
  /** The producer's `traceparent` header. */
  trace?: string;
}

/** Starts the trail of each event, and records it once `store` has made them durable. */
export async function withSteps(
  messages: readonly FactMessage[],
  origin: Origin,
  store: (messages: readonly FactMessage[]) => Promise<void>,
): Promise<void> {
  const following = trail();
  if (!following) return store(messages);
  const begun = messages.map((message) => ({
    message,
    step: following.begin('Event accepted', origin.trace, message.receivedAt),
  }));
  await store(begun.map(({ message, step }) => ({ ...message, trace: step.trace })));
  for (const { message, step } of begun) step.end({ origin: origin.name, ...subjectOf(message) });
}

/** What a person would search the log for. */
function subjectOf(message: FactMessage): Fields {
  const facts = decodeFacts(message);
  const run = facts.find((fact) => fact.kind === 'run');
  const table = run ? run.outputs[0] : facts.find((fact) => fact.kind === 'table');
  return { job: run?.job.name, run: run?.run ?? undefined, table: table?.table.name };
}
