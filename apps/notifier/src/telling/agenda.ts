import type { AuditEntry, Finding } from '@twinlake/contracts';
import { CHANNEL_NAMES, SETBACKS, type ChannelName, type Recipient } from '@twinlake/routing';
import { Alignments } from './alignments.js';
import { Casebook } from './casebook.js';
import type { TellerContext } from './context.js';
import type { Errand } from './errand.js';
import { Gates } from './gates.js';
import { Influx } from './influx.js';
import type { Ledger } from './ledger.js';
import { MessageBoard } from './message-board.js';
import { News } from './news.js';
import { Postman, requestFor } from './postman.js';
import { Reminders } from './reminders.js';
import { Reversals } from './reversals.js';
import type { Census } from './teller-metrics.js';

/** All that is owed to people. It is worked out from the findings and the ledger, so there is no queue to go stale. */
export interface Agenda {
  take(finding: Finding): void;
  takeEntry(entry: AuditEntry): Promise<void>;
  /** Lets time pass. Call it only with every change taken. */
  tick(facts: number): void;
  forget(before: number): void;
  /** Answers to people's own acts come first. */
  errands(channel: ChannelName): Iterable<Errand>;
  /** How many messages are due, whether or not their channels would take them now. */
  backlog(): number;
  census(): Census;
  board: MessageBoard;
  postman: Postman;
}

export async function openAgenda(ledger: Ledger, context: TellerContext): Promise<Agenda> {
  const gates = new Gates(await ledger.notes(SETBACKS), context);
  const influx = new Influx(context.settings, () => ledger.mark('notice') === 0);
  const casebook = new Casebook(await ledger.notes('case'), gates, influx, context);
  const board = new MessageBoard(await ledger.notes('message'), casebook, context);
  const reversals = new Reversals(await ledger.notes('reversal'), casebook, gates, context);
  const alignments = new Alignments(await ledger.notes('alignment'), gates, context);
  const reminders = new Reminders(await ledger.notes('reminder'), ledger, casebook, context);
  const sources = [reversals, alignments, new News(casebook, influx, gates, context), reminders];

  return {
    board,
    postman: new Postman(ledger, gates, casebook, board, context),
    take(finding) {
      casebook.take(finding);
      alignments.take(finding);
      board.touch(finding.id);
    },
    async takeEntry(entry) {
      await reversals.take(entry);
      if (entry.removalId !== null) board.touch(entry.findingId);
    },
    tick(facts) {
      influx.tick(facts, context.now());
      reminders.tick();
      for (const addressId of gates.revive()) casebook.reroute(addressId);
    },
    forget(before) {
      for (const part of [gates, casebook, board, alignments]) part.forget(before);
    },
    *errands(channel) {
      const isOpen = (to: readonly Recipient[]): boolean =>
        context.settings.shadow || gates.isOpen(requestFor(channel, to));
      for (const source of sources) yield* source.due(channel, isOpen);
    },
    backlog() {
      const due = CHANNEL_NAMES.flatMap((channel) =>
        sources.flatMap((source) => [...source.due(channel, () => true)]),
      );
      return due.length + (context.settings.shadow ? 0 : [...board.staleMessages()].length);
    },
    census() {
      const strays = [...casebook.waiting.values()].filter(({ route }) => route.detour);
      const unreached = strays.filter(({ route }) => route.recipients.length === 0).length;
      const detoured = strays.length - unreached;
      return { untold: casebook.owedCount, unreached, detoured, goneAddresses: gates.goneCount };
    },
  };
}
