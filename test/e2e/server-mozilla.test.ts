import { expect, it } from 'vitest';
import { runTwinlake, scanFindings, serve } from '../support/server-process.js';
import { temporaryFolder } from '@twinlake/store/testing';
import { describeWithSharedData, sharedData } from '../support/shared-data.js';

describeWithSharedData('the server on the Mozilla lake', () => {
  it('has the findings of scan, and emits nothing when it restarts after kill -9', async () => {
    const lake = sharedData('mozilla-lake/events.jsonl.gz');
    const data = await temporaryFolder();
    const first = await serve(data);
    await runTwinlake('send', lake, '--to', first.client.url);
    const metrics = async ({ client }) => (await client.get('/metrics')).text();
    await expect.poll(() => metrics(first), { timeout: 100_000 }).toMatch(/_backlog 0$/m);
    const expected = await scanFindings(lake);
    expect(expected.length).toBeGreaterThan(20);
    expect(await first.client.findings(20)).toEqual(expected);
    await first.stop('SIGKILL');

    const second = await serve(data);
    await second.client.ready();
    expect(await second.client.findings(1000)).toEqual(expected);
    expect(await metrics(second)).not.toMatch(/^twinlake_finding_events_total\S* [1-9]/m);
  });
});
