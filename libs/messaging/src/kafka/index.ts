export { replayDeadLetters, type ReplaySummary } from './dead-letter-replay.js';
export { DeadLetterTopic } from './dead-letter-topic.js';
export { KafkaSetupError, KafkaUnavailable } from './faults.js';
export { KafkaBatchServer } from './kafka-batch-server.js';
export { KafkaConnection } from './kafka-connection.js';
export { KafkaFactLog } from './kafka-fact-log.js';
export type { StoredLetter } from './stored-letter.js';
export { subscribe, type Subscription } from './subscribe.js';
export { CONSUMED, inspectKafka } from './inspect-kafka.js';
