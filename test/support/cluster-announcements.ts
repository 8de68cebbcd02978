import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { compareFindings, type Finding } from '@twinlake/contracts';
import type { FindingEvent } from '@twinlake/messaging';

const MARKER = 'marker_';

export const changeOf = (event: FindingEvent) => event.type.replace('twinlake.duplicate.', '');

/** What a subscriber received, with repeats removed by id. */
export class Announcements {
  /** How many deliveries had an id that had come before. */
  repeats = 0;
  private readonly byId = new Map<string, { event: FindingEvent; bodies: Set<string> }>();

  /** A name for tables whose events `events` leaves out. */
  static newMarker(): string {
    return MARKER + randomBytes(4).toString('hex');
  }

  get size(): number {
    return this.byId.size;
  }

  add(body: string): FindingEvent {
    const event: FindingEvent = JSON.parse(body);
    if (this.byId.has(event.id)) this.repeats += 1;
    const entry = this.byId.get(event.id) ?? { event, bodies: new Set() };
    entry.bodies.add(body);
    this.byId.set(event.id, entry);
    return event;
  }

  /** In the order in which they first arrived. */
  all(): FindingEvent[] {
    return [...this.byId.values()].map(({ event }) => event);
  }

  /** By id, without markers. */
  events(): FindingEvent[] {
    return this.all()
      .filter(({ data }) => !data.table.name.includes(MARKER))
      .sort((a, b) => Number(a.id) - Number(b.id));
  }

  /** The events that an earlier reading did not have. */
  since(earlier: Announcements): FindingEvent[] {
    return this.events().filter(({ id }) => !earlier.byId.has(id));
  }

  /** The open findings of a subscriber that applies each event as it arrives, best first. */
  fold(): Finding[] {
    const open = new Map<string, Finding>();
    for (const event of this.all()) {
      if (changeOf(event) === 'resolved') open.delete(event.subject);
      else open.set(event.subject, event.data);
    }
    return [...open.values()].sort(compareFindings);
  }

  /**
   * One id has one body. A finding is detected, then updated only to something else, then
   * resolved, and so on again: a change announced under two ids would break that order.
   */
  expectLawful(events = this.all()): void {
    const ambiguous = [...this.byId.values()].filter(({ bodies }) => bodies.size > 1);
    expect(ambiguous).toEqual([]);

    const open = new Map<string, Finding>();
    for (const event of events) {
      const before = open.get(event.subject);
      const place = `event ${event.id}, on ${event.data.table.name}`;
      expect(before ? ['updated', 'resolved'] : ['detected'], place).toContain(changeOf(event));
      expect(event.data, place).not.toEqual(before);
      if (changeOf(event) === 'resolved') open.delete(event.subject);
      else open.set(event.subject, event.data);
    }
  }
}
