import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../infra/free-port.js';
import { query } from '../infra/postgres.js';
import { scratchFolder, twinlake } from '../support/cli.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { describeWithCluster } from '../support/cluster.js';
import { startServices } from '../support/notify-world.js';
import { startRestCatalog } from '../support/rest-catalog.js';
import { SlackStandIn } from '../support/slack-stand-in.js';

const scratch = scratchFolder();

async function doctor(config: object, ...args: string[]) {
  const file = scratch.save('twinlake.yaml', JSON.stringify(config));
  const { status, stdout, stderr } = await twinlake([
    'doctor',
    '--config',
    file,
    '--format',
    'json',
    ...args,
  ]);
  const { checks } = JSON.parse(stdout);
  expect(stdout + stderr).not.toContain('hush');
  const said = (wanted: string) =>
    Object.fromEntries(
      checks
        .filter(({ status }) => status === wanted)
        .map(({ subject, detail, remedy }) => [subject.split(' ')[0], `${detail} ${remedy}`]),
    );
  return { status, ok: Object.keys(said('ok')), failed: said('failed'), warnings: said('warning') };
}

describeWithCluster('doctor', (cluster) => {
  it('passes what works, and makes and sends nothing', async () => {
    const { smtp, slack, services } = await startServices();
    const [catalog, webhook, database] = await Promise.all([
      startRestCatalog({ shop: ['a'] }),
      webhookSubscriber(),
      cluster().newDatabase(),
    ]);
    const { topics, groups } = cluster().newKafkaSettings();
    const lake = join(scratch.path, 'lake');
    await mkdir(join(lake, 'silver'), { recursive: true });
    const config = {
      kafka: { topics, groups },
      catalogs: { main: catalog.url },
      verify: { locations: [lake] },

      history: { location: join(lake, 'history') },
      auth: { tokens: [{ token: 'hush', role: 'admin' }] },
      notify: { ...webhook.config.notify, slack: slack.config('socket'), smtp: services.smtp },
    };
    const servers = ['--kafka', cluster().brokers.join(), '--database', database];
    expect(await doctor(config, ...servers)).toEqual({
      status: 0,
      failed: {},
      warnings: {},
      ok: [
        'configuration',
        'Kafka',
        'PostgreSQL',
        'catalog',
        'lake',
        'history',
        'Slack',
        'e-mail',
        'webhook',
      ],
    });
    expect([smtp.mails, slack.messages, slack.violations, webhook.requests()]).toEqual([
      [],
      [],
      [],
      0,
    ]);
    expect(await query(database, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual(
      [],
    );
    const strict = await doctor({ kafka: { topics, groups, createTopics: false } }, ...servers);
    expect(strict.failed.Kafka).toMatch(new RegExp(`${topics.facts}.*kafka.createTopics`));
  });

  it('names the remedy for each thing that is away or refuses', async () => {
    const away = `127.0.0.1:${await freePort()}`;
    const slack = await SlackStandIn.start();
    onTestFinished(() => slack.close());
    const config = {
      catalogs: { main: `thrift://${away}` },
      verify: {
        locations: [join(scratch.path, 'unmounted')],
        trino: { url: `http://${away}`, catalogs: { 'hive://lake': ['iceberg'] } },
      },
      s3: {
        endpoint: `http://${away}`,
        region: 'eu-west-1',
        accessKeyId: 'key',
        secretAccessKey: 'hush',
      },
      history: { location: 's3://lake/history' },
      auth: {
        url: 'http://127.0.0.1',
        oidc: { issuer: `http://${away}`, clientId: 'twinlake', roles: { admin: ['a'] } },
      },
      notify: {
        slack: { ...slack.config('http'), botToken: 'xoxb-hush' },
        smtp: { url: `smtp://me:hush@${away}`, from: 'twinlake@example.com' },
        fallbacks: { '*': { teams: `https://${away}/hush` } },
      },
    };
    const missing = (await cluster().newDatabase()).replace('@', ':hush@') + '_missing';
    const remedy = (text: RegExp) => expect.stringMatching(text);
    expect(await doctor(config, '--kafka', away, '--database', missing)).toMatchObject({
      status: 1,
      failed: {
        Kafka: remedy(/advertised.listeners/),
        PostgreSQL: remedy(/does not exist.*CREATE DATABASE/),

        catalog: remedy(/ECONNREFUSED.*catalogs.main/),
        lake: remedy(/missing.*mounted/),
        Trino: remedy(/verify.trino.url/),

        history: remedy(/s3.endpoint.*PutObject/),
        single: remedy(/ECONNREFUSED.*auth.oidc.issuer/),

        Slack: remedy(/invalid_auth.*botToken/),
        'e-mail': remedy(/notify.smtp.url/),
        Teams: remedy(/ECONNREFUSED/),
      },
    });
  });

  it('warns of what an empty configuration cannot do, and names a wrong key', async () => {
    expect(await twinlake(['doctor'], { cwd: scratch.path })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /auth.tokens[^]*verify.locations[^]*notify.contacts[^]*will be made/,
      ),
    });
    const env = {
      TWINLAKE_CONFIG: scratch.save('wrong.yaml', 'traces: { url: "http://127.0.0.1", sample: 2 }'),
    };
    expect(await twinlake(['doctor'], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('traces.sample'),
    });
  });
});
