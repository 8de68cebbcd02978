// A baseline: one kafkajs consumer that parses each message. With `databaseUrl` it commits each batch's
// offset to PostgreSQL, and with `to` it then passes on the messages whose output is named with `mark`.
import kafkajs from 'kafkajs';
import pg from 'pg';

const { brokers, from, to, mark = '', databaseUrl } = JSON.parse(process.argv[2]);
const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
const consumer = kafka.consumer({ groupId: `${from}-bare`, maxWaitTimeInMs: 500 });
const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
const database = databaseUrl && new pg.Client(databaseUrl);

const COMMIT = `INSERT INTO bare_offsets VALUES ($1, $2)
  ON CONFLICT (part) DO UPDATE SET next = excluded.next`;

if (database) {
  await database.connect();
  await database.query('CREATE TABLE bare_offsets (part integer PRIMARY KEY, next bigint)');
}
await Promise.all([consumer.connect(), producer.connect()]);
await consumer.subscribe({ topic: from, fromBeginning: true });
consumer.on(consumer.events.GROUP_JOIN, () => process.send('ready'));
process.on('disconnect', () => process.exit());
await consumer.run({
  autoCommit: false,
  partitionsConsumedConcurrently: 6,
  async eachBatch({ batch }) {
    const wanted = batch.messages.filter(({ value }) =>
      JSON.parse(value.toString()).outputs[0].name.includes(mark),
    );
    if (database) await database.query(COMMIT, [batch.partition, Number(batch.lastOffset()) + 1]);
    if (!to || wanted.length === 0) return;
    await producer.send({ topic: to, messages: wanted.map(({ value }) => ({ value })) });
  },
});
