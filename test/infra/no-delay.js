import { connect } from 'node:net';

/** A socket factory for kafkajs, whose own sockets hold a small request back until the last is acknowledged. */
export function noDelay({ host, port, onConnect }) {
  return connect({ host, port, noDelay: true }, onConnect);
}
