import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { loadSettings } from '@twinlake/config';
import { expect, it, onTestFinished } from 'vitest';
import { KUBERNETES_NEEDS, startKubernetes } from '../infra/kubernetes.js';
import { condaProgram } from '../infra/programs.js';
import { until } from '../infra/until.js';
import { scratchFolder } from '../support/cli.js';
import { describeWithNeeds } from '../support/cluster.js';
import { CHART, example, helm, helmProgram, rendered } from './helm.js';

const scratch = scratchFolder();
const actionlint = () => condaProgram('actionlint', 'actionlint');

/** The operators' kinds, without their schemas. */
const crd = (group: string, version: string, kind: string) => ({
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        },
      },
    ],
  },
});

describeWithNeeds('the chart', [helmProgram, actionlint, ...KUBERNETES_NEEDS], () => {
  it.each([
    ['image.repository=', 'image/repository'],
    ['kafka.brokers={kafka}', 'kafka/brokers/0'],
    ['ingest.replica=2', 'replica'],
    ['api.resources.limits.memory=1GB', 'limits/memory'],
    ['detector.autoscaling.enabled=true', 'autoscaling'],
    ['api.autoscaling.enabled=true,api.autoscaling.minReplicas=9', 'api.autoscaling.minReplicas'],
    ['ingress.enabled=true', 'ingress.host'],
    ['ingress.enabled=true,ingress.host=lake.example.com', 'config.auth.url'],
    ['networkPolicy.from[0].podSelector.matchLabels.app=proxy', 'networkPolicy.metricsFrom'],
    ['config.notifi.settle=1m', 'notifi'],
    ['auth.keys.admin=,auth.keys.ingest=,auth.keys.viewer=', 'auth.keys'],
    ['monitoring.serviceMonitor=true,auth.keys.viewer=', 'auth.keys.viewer'],
  ])('refuses %s', async (value, key) => {
    await expect(rendered(...example('minimal'), '--set', value)).rejects.toMatchObject({
      stderr: expect.stringContaining(key),
    });
  });

  it('knows the keys of the configuration, and renders one that loads', async () => {
    const load = (text: string, env = {}) =>
      loadSettings({ file: scratch.save('twinlake.yaml', text), env });
    const { message } = await load('unknown: 1').catch((fault) => fault);
    const schema = JSON.parse(await readFile(`${CHART}/values.schema.json`, 'utf8'));
    expect(schema.properties.config.propertyNames.enum).toEqual(
      message.split('keys here are ')[1].split(', '),
    );

    const objects = await rendered(...example('full'));
    const text = objects.find(({ metadata }) => metadata.name === 'lake-twinlake-config').data[
      'twinlake.yaml'
    ];
    const env = Object.fromEntries(
      [...text.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [
        name,
        `${name.includes('APP') ? 'xapp' : 'xoxb'}-${name}`,
      ]),
    );
    expect(await load(text, env)).toMatchObject({
      horizonFacts: 2_000_000,
      auth: { tokens: { length: 3 } },
    });
    const scaled = objects.filter(({ kind }) => kind === 'ScaledObject');
    expect(scaled.map(({ spec }) => spec.triggers[0].metadata.consumerGroup)).toEqual([
      'twinlake-prod-ingest',
      'twinlake-notifier',
    ]);
  });

  it('installs with every option where restricted pods alone are admitted', async () => {
    const { api, kubeconfig, stop } = await startKubernetes();
    onTestFinished(stop);
    for (const kind of [
      crd('keda.sh', 'v1alpha1', 'ScaledObject'),
      crd('monitoring.coreos.com', 'v1', 'ServiceMonitor'),
      crd('monitoring.coreos.com', 'v1', 'PrometheusRule'),
    ]) {
      await api('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', 'POST', kind);
    }
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await api('/api/v1/namespaces', 'POST', { metadata: { name: 'data', labels } });
    const { stderr } = await helm(
      ['install', 'lake', CHART, '-n', 'data', '--no-hooks', ...example('full')],
      kubeconfig,
    );
    expect(stderr).toBe('');

    const pods = '/api/v1/namespaces/data/pods';
    const admitted = await until('six pods', async () => {
      const { items } = await api(pods);
      return items.length === 6 && items;
    });
    expect(
      admitted.map(({ metadata }) => metadata.labels['app.kubernetes.io/component']).sort(),
    ).toEqual(['api', 'detector', 'detector', 'ingest', 'notifier', 'verifier']);
    const [{ spec }] = admitted;
    delete spec.securityContext.seccompProfile;
    await expect(api(pods, 'POST', { metadata: { name: 'lax' }, spec })).rejects.toThrow(
      'violates PodSecurity',
    );
  });

  it('has a workflow beside it that GitHub would accept', () => {
    expect(execFileSync(actionlint(), ['.github/workflows/ci.yml'], { encoding: 'utf8' })).toBe('');
  });
});
