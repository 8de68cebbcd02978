import { DEFAULT_REVIEW, WITHOUT_CONFIGURATION, type Fact } from '@twinlake/contracts';
import { encodeFacts } from '@twinlake/messaging';
import { readEvent } from '@twinlake/openlineage';
import { withReviewClaims } from '@twinlake/review';
import { expect, it } from 'vitest';
import { DetectorState } from './detector-state.js';
import { reviewRequestsAtStart } from './differences.js';
import { inSlices } from './in-slices.js';

const review = { ...DEFAULT_REVIEW, provider: 'openai', url: 'http://127.0.0.1:9', model: 'm' };
const settings = { ...WITHOUT_CONFIGURATION, review };
const NOW = Date.parse('2025-01-02');

const table = (name: string, columns: string, more = {}) => {
  const fields = columns.split(' ').map((column) => ({ name: column, description: 'Noted' }));
  return { namespace: 'lake', name, facets: { schema: { fields }, ...more } };
};
const run = (output, facets = {}) => ({
  eventType: 'COMPLETE',
  run: { runId: '1' },
  job: { namespace: 'jobs', name: output.name, facets },
  inputs: [{ namespace: 'lake', name: 'orders' }],
  outputs: [output],
});
const repeats = (field: string) => {
  const transformations = [{ type: 'DIRECT', subtype: 'IDENTITY' }];
  return { inputFields: [{ namespace: 'lake', name: 'orders', field, transformations }] };
};

const fields = { y: repeats('a'), b: repeats('b'), c: repeats('c'), d: repeats('d') };
const query = 'CREATE TABLE by_sql AS SELECT a AS x, b, c, d FROM orders WHERE b > 1';
const EVENTS = [
  { dataset: table('orders', 'a b c d e') },
  run(table('by_sql', 'x b c d'), { sql: { query } }),
  run(table('by_lineage', 'y b c d', { columnLineage: { fields } })),
  run(table('by_code', 'a b c e'), { sourceCode: { sourceCode: 'write()' } }),
].map((event) => ({ ...event, eventTime: '2025-01-01T00:00:00Z' }));

it('restores what SQL, column lineage, notes, code and reviews gave', async () => {
  const facts = EVENTS.flatMap((event) => withReviewClaims(readEvent(event, NOW), event)['facts']);
  const live = new DetectorState(settings, 0);
  const first = await inSlices(live.apply([encodeFacts(facts, NOW)]));
  const { key, request } = first.reviewRequests.find(
    (change) => change.request?.table.ref.name === 'by_code',
  );
  expect(request.table.code).toMatchObject([{ text: 'write()' }]);
  expect(request.keeper.columns[0].description).toBe('Noted');

  const retry = { at: NOW + 60_000, failures: 1 };
  const failed = { verdict: 'failed', reason: 'Away', model: 'm', reviewedAt: '', retry } as const;
  const fact: Fact = {
    kind: 'review',
    at: request.table.at,
    seq: NOW,
    table: request.table.ref,
    container: { table: request.keeper.ref, at: request.keeper.at },
    review: { ...failed, digest: request.digest },
  };
  const second = await inSlices(live.apply([encodeFacts([fact], NOW)]));
  expect(second.reviewRequests).toMatchObject([{ key, request: { notBefore: retry.at } }]);

  const restored = new DetectorState(settings, second.lastSerial);
  const kept = [...first.retained, ...second.retained];
  const page = kept.filter(({ serial }) => !second.forgotten.includes(serial));
  await inSlices(restored.restore(page));
  const { reviewRequests } = await inSlices(restored.restored());
  expect(restored.engine.findings()).toEqual(live.engine.findings());
  const shown = restored.engine
    .findings()
    .map(({ table, mapping, review }) => [table.name, mapping[0]?.source ?? review?.verdict]);
  expect(Object.fromEntries(shown)).toEqual({
    by_sql: 'sql',
    by_lineage: 'column-lineage',
    by_code: 'failed',
  });
  expect(reviewRequestsAtStart(['gone'], reviewRequests)).toEqual(
    expect.arrayContaining([
      { key: 'gone', request: null },
      { key, request: { ...request, failures: 1 } },
    ]),
  );
});
