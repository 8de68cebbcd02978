import { expect } from 'vitest';
import { type AuditEntry, DEFAULT_SETTINGS, type Finding } from '@twinlake/contracts';
import type { Client } from '@twinlake/server/testing';
import { oracle } from '../../libs/engine/src/testing/oracle.js';
import { query } from '../infra/postgres.js';
import { until } from '../infra/until.js';
import type { Announcements } from '../support/cluster-announcements.js';
import type { LakeStory } from './lake-story.js';
import type { Rig } from './rig.js';
import { expectOneWriterATerm } from './witness.js';
import type { Workload } from './workload.js';

const CLOSING = ['keep', 'not-duplicate', 'snooze'];

/** For a cluster with no fault in force and no request under way. Gives its duplicates topic. */
export async function expectClusterWhole({ deployment }: Rig, workload: Workload) {
  const { databaseUrl } = deployment;
  const waiting = 'SELECT 1 FROM audit_entries, audit_relay WHERE serial > position';
  await until('decisions to be relayed', async () => !(await query(databaseUrl, waiting)).length);
  const topic = await deployment.settle();

  const api = await deployment.client('api');
  const findings = await expectNothingLost(api, workload);
  expect(topic.fold(), 'the findings that the topic gives').toEqual(findings);
  await expectSameEvents(topic, databaseUrl);
  return { topic, findings, terms: await expectOneWriterATerm(databaseUrl) };
}

/** For a server that has caught up. Gives its open findings. */
export async function expectNothingLost(api: Client, workload: Workload): Promise<Finding[]> {
  const { story, events, decisions } = workload;
  expect(events.total).toBe(story.told.length);
  const facts = await readAll<{ at?: number }>(api, 'facts', 'facts');
  const stored = new Set(facts.map(({ at }) => at));
  const lost = story.told.filter(({ at }) => !stored.has(at)).map(({ event }) => event);
  expect(lost, 'acknowledged events that are missing').toEqual([]);

  const audit = await readAll<AuditEntry>(api, 'audit', 'entries');
  const logged = decisions.acknowledged.map(({ serial }) => audit[serial - 1]);
  expect(logged, 'acknowledged decisions in the audit log').toEqual(decisions.acknowledged);
  const requests = audit.map(({ reason }) => reason);
  expect(requests, 'one entry for each request').toEqual([...new Set(requests)]);

  const findings = await api.findings(1000);
  const inOrder = findings.map(inOracleTerms).sort((a, b) => (a.table < b.table ? -1 : 1));
  expect(inOrder, "the oracle's findings").toEqual(expectedFindings(story, audit));
  return findings;
}

/** The oracle knows no decisions. The last on a table holds while its keeper is the one that it named. */
function expectedFindings(story: LakeStory, audit: AuditEntry[]) {
  const lastOn = new Map(audit.map((entry) => [story.presentName(entry.table.name), entry]));
  const facts = story.told.flatMap((happening) => happening.facts);
  return oracle(facts, DEFAULT_SETTINGS)
    .findings.map((finding) => {
      const last = lastOn.get(finding.table);
      const holds =
        last && last.action !== 'reopen' && story.presentName(last.keeper.name) === finding.keeper;
      return { ...finding, decision: holds ? last.action : '' };
    })
    .filter(({ decision }) => !CLOSING.includes(decision));
}

function inOracleTerms(finding: Finding) {
  const { table, keeper, lineage, confidence, relation, action, otherContainers } = finding;
  return {
    table: table.name,
    keeper: keeper.name,
    keeperIs: lineage.keeperIs,
    confidence,
    relation,
    mapping: finding.mapping.map(({ column, keeperColumn }) => `${column}=${keeperColumn}`),
    action,
    steps: lineage.steps,
    readers: finding.readers.count,
    otherCount: otherContainers.count,
    others: otherContainers.tables.map(({ name }) => name),
    decision: finding.decision?.action ?? '',
  };
}

/** However often an event was sent, it has the id and the body that it was committed with. */
async function expectSameEvents(topic: Announcements, databaseUrl: string): Promise<void> {
  const sql = 'SELECT body FROM finding_events';
  const committed = new Set((await query<{ body: string }>(databaseUrl, sql)).map((e) => e.body));
  const strangers = topic.all().filter((event) => !committed.has(JSON.stringify(event)));
  expect(strangers, 'events on the topic that were not committed so').toEqual([]);
}

async function readAll<Item>(api: Client, route: string, member: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await api.json(`/api/v1/${route}?limit=1000&cursor=${cursor}`);
    items.push(...page[member]);
    cursor = page.next;
  }
  return items;
}
