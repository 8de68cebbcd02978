import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { duplicate } from '@twinlake/server/testing';
import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { startKubernetes } from '../infra/kubernetes.js';
import { startPrometheus } from '../infra/prometheus.js';
import { produceEvents } from '../infra/topics.js';
import { scratchFolder } from '../support/cli.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import type { Cluster } from '../support/cluster.js';
import { eventually } from '../support/notify-world.js';
import { startSmtpServer } from '../support/smtp-server.js';
import { CHART, example, helm, rendered } from './helm.js';
import type { Image } from './image.js';
import { startKubelet } from './kubelet.js';

const scratch = scratchFolder();
const SERVICES = ['ingest', 'detector', 'verifier', 'notifier', 'api'];

/** The chart on a real control plane, whose pods run as processes from the image. */
export function releaseSuite(build: (target: string) => Promise<Image>, cluster: () => Cluster) {
  async function install() {
    const kubernetes = await startKubernetes();
    const { api, kubeconfig } = kubernetes;
    onTestFinished(kubernetes.stop);
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await api('/api/v1/namespaces', 'POST', { metadata: { name: 'data', labels } });
    await api('/api/v1/namespaces/data/secrets', 'POST', {
      metadata: { name: 'twinlake' },
      stringData: {
        'database-url': await cluster().newDatabase(),
        'admin-token': 'an-admin',
        'ingest-token': 'a-producer',
        'viewer-token': 'a-viewer',
      },
    });
    const kubelet = startKubelet(kubernetes, 'data', await build('twinlake'));
    onTestFinished(kubelet.stop);
    onTestFailed(() => {
      for (const { name, container } of kubelet.all())
        console.error(`${name}: ${container.log.slice(-1500)}`);
    });

    const webhook = await webhookSubscriber();
    const { brokers } = cluster();
    const { topics, groups } = cluster().newKafkaSettings();
    const smtp = await startSmtpServer();
    onTestFinished(smtp.close);
    const people = { smtp: smtp.settings, fallbacks: { '*': { email: 'platform@example.com' } } };
    const notify = { ...webhook.config.notify, ...people };
    const values = { kafka: { brokers }, config: { kafka: { topics, groups }, notify } };
    const file = scratch.save('values.yaml', JSON.stringify(values));
    const upgrade = (...more: string[]) =>
      helm(
        [
          'upgrade',
          '--install',
          'twinlake',
          CHART,
          '-n',
          'data',
          '--wait',
          '--timeout=4m',
          ...example('minimal'),
          '--values',
          file,
          ...more,
        ],
        kubeconfig,
      );
    await upgrade();

    let turn = 0;
    const post = (events: object[]) => {
      const endpoints = kubelet.ready('ingest');
      return fetch(`${endpoints[turn++ % endpoints.length].url}/api/v1/lineage/batch`, {
        method: 'POST',
        body: JSON.stringify(events),
        headers: { authorization: 'Bearer a-producer' },
      });
    };
    const produce = (events: object[]) => produceEvents(brokers, topics.events, events);
    const detected = () =>
      webhook.received
        .all()
        .filter(({ type }) => type.endsWith('detected'))
        .map(({ data }) => data.table.name)
        .sort();
    return {
      kubelet,
      upgrade,
      post,
      produce,
      detected,
      uninstall: () => helm(['uninstall', 'twinlake', '-n', 'data'], kubeconfig),
    };
  }

  it('turns a copy into a webhook, loses no event in a rolling upgrade, and ends within its grace', async () => {
    const { kubelet, upgrade, post, produce, detected, uninstall } = await install();
    const doctor = kubelet.ready('verifier')[0].container.exec(['twinlake', 'doctor']);
    expect([await doctor.ended, doctor.log]).toEqual([
      0,
      expect.stringMatching(/^ok +Kafka[^]*^ok +PostgreSQL/m),
    ]);

    const first = SERVICES.flatMap(kubelet.ready);
    expect(first).toHaveLength(8);
    await expect(upgrade('--set', 'config.notify.setle=1m')).rejects.toThrow(
      'pre-upgrade hooks failed',
    );
    expect(kubelet.all().at(-1).container.log).toContain('unknown key "notify.setle"');
    expect(SERVICES.flatMap(kubelet.ready)).toEqual(first);

    const sent: string[] = [];
    let isUpgraded = false;
    const upgrading = upgrade('--set', 'config.readerWindow=30d').finally(
      () => (isUpgraded = true),
    );
    for (
      let count = 0;
      !isUpgraded || first.some(({ container }) => container.child.exitCode === null);
      count++
    ) {
      // No request is tried again, so each has to find a pod that takes it.
      if (count % 2 === 0) expect((await post(duplicate(`f${count}`))).status).toBe(200);
      else await produce(duplicate(`f${count}`));
      sent.push(`shop.f${count}_copy`);
      await sleep(100);
    }
    await upgrading;
    await eventually(detected).toEqual(sent.sort());
    console.log(`${sent.length} copies were sent during the upgrade`);

    await uninstall();
    await eventually(() => kubelet.endings.length).toBe(16);
    expect((await Promise.all(kubelet.endings)).filter(({ status }) => status !== 0)).toEqual([]);
  });

  it('has every metric that the dashboard and the alerts name, and alerts in Prometheus', async () => {
    const { kubelet, post, produce, detected } = await install();
    await post(duplicate('orders'));
    await eventually(detected).toHaveLength(1);
    const objects = await rendered(...example('full'), '-n', 'data');
    const rules = objects.find(({ kind }) => kind === 'PrometheusRule').spec;
    const pods = SERVICES.flatMap(kubelet.ready);
    const targets = pods.map(({ url }) => new URL(url).host);
    const prometheus = await startPrometheus(targets, 'a-viewer', rules, { namespace: 'data' });
    onTestFinished(prometheus.stop);
    const values = async (query: string) =>
      (await prometheus.api('query', { query })).result.map(({ value }) => Number(value[1]));
    await eventually(() => values('count(count_over_time(twinlake_ready[1m]) > 2)')).toEqual([
      pods.length,
    ]);
    expect(
      await values('twinlake_funnel{stage="tables"} or twinlake_detection_seconds_count > 0'),
    ).toEqual([2, 2]);

    const { panels } = JSON.parse(await readFile(`${CHART}/monitoring/dashboard.json`, 'utf8'));
    const queries = [
      ...panels.flatMap(({ targets = [] }) => targets),
      ...rules.groups[0].rules,
    ].map(({ expr }) => expr.replaceAll('$namespace', 'data').replaceAll('$__rate_interval', '1m'));

    const texts = await Promise.all(
      pods.map(async ({ url }) =>
        (await fetch(`${url}/metrics`, { headers: { authorization: 'Bearer a-viewer' } })).text(),
      ),
    );
    const known = texts.join('').match(/(?<=^# TYPE )\w+/gm);
    const named = new Set(
      queries
        .join()
        .match(/\b(twinlake|process)_\w+/g)
        .map((name) => name.replace(/_bucket$/, '')),
    );
    expect(named.size).toBeGreaterThan(20);
    expect([...named].filter((name) => !known.includes(name))).toEqual([]);
    for (const query of queries) await values(query);

    const alerts = async () =>
      (await prometheus.api('alerts')).alerts
        .map(({ labels }) => labels.alertname)
        .filter((name) => name !== 'TwinlakeNoEvents')
        .sort();
    await eventually(alerts).toEqual([]);
    await produce([{ not: 'an event' }]);
    await Promise.all(kubelet.ready('detector').map(({ container }) => container.terminate(20)));
    await eventually(alerts).toEqual([
      'TwinlakeDeadLetters',
      'TwinlakeNoDetector',
      'TwinlakeRoleDown',
    ]);
  });
}
