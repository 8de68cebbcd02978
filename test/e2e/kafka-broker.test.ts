import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AclOperationTypes, AclPermissionTypes, AclResourceTypes } from 'kafkajs';
import { ConfigResourceTypes, ResourcePatternTypes } from 'kafkajs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LIMITS, SASL_MECHANISMS, type KafkaSettings } from '@twinlake/contracts';
import { KafkaFactLog, KafkaSetupError, KafkaUnavailable } from '@twinlake/messaging/kafka';
import { createTopic, endOffsets, uniqueKafkaSettings, withAdmin } from '../infra/topics.js';
import { until } from '../infra/until.js';
import { scratchFolder } from '../support/cli.js';
import { describeWithOwnKafka, startKafka, type KafkaHandle } from '../support/cluster.js';
import { connect, NEVER, readTopic, serve, textsOf } from '../support/kafka-links.js';

const scratch = scratchFolder();
const PASSWORD = 'correct-horse';

/** The files of a certificate that signs itself. */
function certificate(name: string) {
  const [cert, key] = ['crt', 'key'].map((ending) => join(scratch.path, `${name}.${ending}`));
  const subject = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1'];
  const files = ['-out', cert, '-keyout', key];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files], {
    stdio: 'pipe',
  });
  return { cert, key };
}

const pem = (file: string) => readFileSync(file, 'utf8');

describeWithOwnKafka('a broker with TLS, SASL and an authorizer', () => {
  let broker: KafkaHandle;
  let ca: string;
  let client: { cert: string; key: string };

  beforeAll(async () => {
    const server = certificate('broker');
    ca = server.cert;
    client = certificate('client');
    const login = 'org.apache.kafka.common.security';
    const scram = `${login}.scram.ScramLoginModule required;`;
    const users = `user_lake="${PASSWORD}" user_guest="${PASSWORD}"`;
    broker = await startKafka({
      listeners: { MUTUAL: 'SSL', LOGIN: 'SASL_SSL' },
      properties: {
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': scratch.save('broker.pem', pem(server.key) + pem(server.cert)),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': client.cert,
        'listener.name.mutual.ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        'listener.name.login.plain.sasl.jaas.config': `${login}.plain.PlainLoginModule required ${users};`,
        'listener.name.login.scram-sha-256.sasl.jaas.config': scram,
        'listener.name.login.scram-sha-512.sasl.jaas.config': scram,
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'super.users': 'User:ANONYMOUS;User:lake;User:CN=client',
        'auto.create.topics.enable': true,
      },
      formatArguments: [256, 512].map(
        (bits) => `--add-scram=SCRAM-SHA-${bits}=[name=lake,password=${PASSWORD}]`,
      ),
    });
  });
  afterAll(() => broker?.stop());

  function start(listener: string, changes: Partial<KafkaSettings>) {
    const settings = { ...uniqueKafkaSettings(), partitions: 1, ...changes };
    return connect([broker.addresses[listener]], settings, ['events']);
  }

  async function expectRoundTrip(listener: string, changes: Partial<KafkaSettings>) {
    const { connection, send, reports } = await start(listener, changes);
    await send('events', 'hello');
    expect(textsOf(await readTopic(connection, 'events', 1))).toEqual(['hello']);
    return reports;
  }

  async function refusal(listener: string, changes: Partial<KafkaSettings>): Promise<string> {
    const fault = await start(listener, changes).catch((thrown) => thrown);
    expect(fault).toBeInstanceOf(KafkaSetupError);
    return fault.message;
  }

  describe('TLS', () => {
    it('takes certificates as files and as PEM text', async () => {
      await expectRoundTrip('MUTUAL', { tls: { ca, ...client } });
      const tls = { ca: pem(ca), cert: pem(client.cert), key: pem(client.key) };
      await expectRoundTrip('MUTUAL', { tls });
    });

    it('names what is wrong', async () => {
      expect(await refusal('MUTUAL', { tls: client })).toContain('SELF_SIGNED_CERT');
      expect(await refusal('MUTUAL', { tls: { ca } })).toContain('Check kafka.tls');
      expect(await refusal('MUTUAL', { tls: { ca: `${ca}.gone` } })).toContain('kafka.tls.ca');
      expect(await refusal('MUTUAL', { tls: { ca: client.key } })).toContain('PEM certificates');
      expect(await refusal('MUTUAL', { tls: { ...client, cert: ca } })).toContain('key of cert');
    });
  });

  describe.each(SASL_MECHANISMS)('SASL %s', (mechanism) => {
    const login = (password: string) => ({
      tls: { ca },
      sasl: { mechanism, username: 'lake', password },
    });

    it('logs in', () => expectRoundTrip('LOGIN', login(PASSWORD)));

    it('says that a wrong password was refused, without showing it', async () => {
      const message = await refusal('LOGIN', login('wrong-horse'));
      expect(message).toContain('Kafka refused the login');
      expect(message).not.toContain('horse');
    });
  });

  describe('topics', () => {
    function asGuest() {
      const sasl = { mechanism: 'plain', username: 'guest', password: PASSWORD } as const;
      return { ...uniqueKafkaSettings(), tls: { ca }, sasl };
    }

    async function grant(kind: 'TOPIC' | 'GROUP', name: string, ...rights: ('READ' | 'WRITE')[]) {
      const acl = rights.map((right) => ({
        principal: 'User:guest',
        host: '*',
        operation: AclOperationTypes[right],
        permissionType: AclPermissionTypes.ALLOW,
        resourceType: AclResourceTypes[kind],
        resourceName: name,
        resourcePatternType: ResourcePatternTypes.LITERAL,
      }));
      await withAdmin(broker.brokers, async (admin) => {
        await admin.createAcls({ acl });
        await until('the grant', async () => (await admin.describeAcls(acl.at(-1)!)).resources[0]);
      });
    }

    it('creates them, with one partition and room for the largest event where needed', async () => {
      const settings = { ...uniqueKafkaSettings(), partitions: 4 };
      await Promise.all([connect(broker.brokers, settings), connect(broker.brokers, settings)]);
      const names = Object.values(settings.topics).flat();
      const ends = await Promise.all(names.map((name) => endOffsets(broker.brokers, name)));
      expect(ends.map(({ length }) => length)).toEqual([4, 4, 1, 4, 1]);
      const type = ConfigResourceTypes.TOPIC;
      const resources = names.map((name) => ({ type, name, configNames: ['max.message.bytes'] }));
      const configs = await withAdmin(broker.brokers, (admin) =>
        admin.describeConfigs({ resources, includeSynonyms: false }),
      );
      const limits = configs.resources.map(({ configEntries }) => +configEntries[0].configValue);
      expect(Math.min(...limits)).toBeGreaterThan(LIMITS.eventBytes);
    });

    it('goes on, and says so, if the broker refuses a creation but makes the topic itself', async () => {
      expect(await expectRoundTrip('PLAINTEXT', { replicationFactor: 3 })).toEqual([
        expect.stringMatching(/has the broker's defaults.*INVALID_REPLICATION_FACTOR/),
      ]);
    });

    it('names a topic that it may not create or see', async () => {
      const settings = asGuest();
      const { events } = settings.topics;
      expect(await refusal('LOGIN', settings)).toContain(`denies access to the topic ${events}`);
      await grant('TOPIC', events, 'READ');
      expect(await refusal('LOGIN', settings)).toContain(
        `${events} does not exist, and the broker would not create it (TOPIC_AUTHORIZATION_FAILED)`,
      );
      expect(await refusal('LOGIN', { ...settings, createTopics: false })).toContain(
        `${events} does not exist. Create it, or set kafka.createTopics to true`,
      );
    });

    it('needs only Read and Write on those that exist, and names a missing grant', async () => {
      const settings = asGuest();
      await createTopic(broker.brokers, settings.topics.events, 1);
      await grant('TOPIC', settings.topics.events, 'READ');
      const { connection, send } = await start('LOGIN', settings);
      await expect(send('events', 'early')).rejects.toThrow('Grant this user Write');
      const seen: string[] = [];
      const { server } = serve(connection, (values) => seen.push(...values));
      const advice = `Read on the group ${settings.groups.ingest}`;
      await until('the advice', () => server.obstacle()?.includes(advice));

      await grant('TOPIC', settings.topics.events, 'WRITE');
      await grant('GROUP', settings.groups.ingest, 'READ');
      await send('events', 'hello');
      expect(await until('the message', () => seen[0])).toBe('hello');
    });
  });

  it('waits out an outage, reports it once, and can shut down during one', async () => {
    const { connection, send, reports } = await connect(broker.brokers, uniqueKafkaSettings());
    const seen = new Set<string>();
    await serve(connection, (values) => values.map((value) => seen.add(value))).joined();
    const log = new KafkaFactLog(connection);
    const batches = log.consume({}, NEVER)[Symbol.asyncIterator]();
    const firstBatch = batches.next();
    const leaver = await connect(broker.brokers, uniqueKafkaSettings());
    const leaving = serve(leaver.connection, () => undefined);
    await leaving.joined();
    await send('events', 'before');

    await broker.kill();
    await expect(send('events', 'during')).rejects.toThrow(KafkaUnavailable);
    await until('the outage to be noticed', () => connection.obstacle());
    await leaving.server.close();
    await leaver.connection.close();

    await broker.restart();
    await connection.ready(NEVER);
    const facts = [{ receivedAt: 1, format: 1, facts: '[]', parsed: [] }];
    const succeeds = (work: Promise<void>) => work.then(() => true).catch(() => false);
    await until('a leader for the events', () => succeeds(send('events', 'after')));
    await until('a leader for the facts', () => succeeds(log.append(facts)));
    await until('the later message', () => seen.has('after'));
    expect((await firstBatch).value.messages).toEqual(facts);
    await batches.return?.();
    expect([...seen].sort()).toEqual(['after', 'before']);
    expect(reports).toEqual([expect.stringContaining('Waiting for Kafka')]);
  });
});
