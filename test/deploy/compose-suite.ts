import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { condaProgram } from '../infra/programs.js';
import { scratchFolder } from '../support/cli.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import type { Cluster } from '../support/cluster.js';
import { eventually } from '../support/notify-world.js';
import { startContainer, type Container } from './container.js';
import type { Image } from './image.js';

const scratch = scratchFolder();
const SERVICES = ['ingest', 'detector', 'verifier', 'notifier', 'api'];

export const composeProgram = () => condaProgram('docker-compose', 'docker-compose');

/** Twinlake's services as the Compose file has them, on the tests' Kafka and PostgreSQL. */
export function composeSuite(build: (target: string) => Promise<Image>, cluster: () => Cluster) {
  it('gets healthy, finds the copies of the demo feed, promotes its history, and stops', async () => {
    const flags = ['--env-file=/dev/null', '--profile=lakehouse', 'config', '--format=json'];
    const { services } = JSON.parse(
      execFileSync(composeProgram(), flags, { encoding: 'utf8', env: {} }),
    );
    const webhook = await webhookSubscriber();
    const { topics, groups } = cluster().newKafkaSettings();
    const hosts = {
      'kafka:9092': cluster().brokers.join(),
      'postgres://twinlake:twinlake@postgres:5432/twinlake': await cluster().newDatabase(),
    };
    chmodSync(scratch.path, 0o777);

    const containers: Record<string, Container> = {};
    onTestFinished(
      async () =>
        void (await Promise.all(Object.values(containers).map((one) => one.terminate(0)))),
    );
    onTestFailed(() => {
      for (const [name, { log }] of Object.entries(containers))
        console.error(`${name}: ${log.slice(-1500)}`);
    });
    async function up(name: string, ...more: string[]) {
      const { image, entrypoint, command, environment: env, volumes } = services[name];
      const { source, target } = volumes.find(({ type }) => type === 'bind');
      const files = {
        [target]:
          readFileSync(source, 'utf8') +
          stringify({ kafka: { topics, groups }, ...webhook.config }),
      };
      const spec = {
        args: [...command, ...more],
        env,
        files,
        hosts,
        volumes: { '/lake': scratch.path },
      };
      const built = await build(image.split(':')[0]);
      containers[name] = startContainer(
        {
          ...built,
          entrypoint:
            entrypoint?.map((word) => word.replaceAll('$$', () => '$')) ?? built.entrypoint,
        },
        spec,
      );
      hosts[`${name}:8080`] = `${containers[name].address}:8080`;
      return containers[name];
    }

    for (const name of SERVICES) await up(name);
    for (const name of SERVICES) {
      await eventually(
        () => containers[name].exec(services[name].healthcheck.test.slice(1)).ended,
      ).toBe(0);
    }
    expect(await (await up('demo')).ended).toBe(0);
    const findings = async () => {
      const headers = { authorization: 'Bearer local-admin' };
      return (
        await (await fetch(`http://${hosts['api:8080']}/api/v1/findings`, { headers })).json()
      ).findings.map(({ id }) => id);
    };
    await eventually(findings).toHaveLength(6);
    await eventually(() => webhook.received.all().map(({ subject }) => subject)).toEqual(
      expect.arrayContaining(await findings()),
    );
    expect(
      await (
        await fetch(`http://${hosts['api:8080']}/`, { headers: { accept: 'text/html' } })
      ).text(),
    ).toContain('<script');

    // A folder stands for the Metastore, which the lakehouse suite has.
    const promote = await up('promote', '--warehouse=/lake/warehouse');
    expect([await promote.ended, promote.log]).toEqual([
      0,
      expect.stringMatching(/finding_events \(created\): [1-9]\d* inserted/),
    ]);

    const grace = (name: string) => parseInt(services[name].stop_grace_period);
    expect(
      await Promise.all(SERVICES.map((name) => containers[name].terminate(grace(name)))),
    ).toEqual([0, 0, 0, 0, 0]);
  });
}
