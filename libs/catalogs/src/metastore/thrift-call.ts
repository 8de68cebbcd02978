import { connect } from 'node:net';
import { LIMITS } from '@twinlake/contracts';
import thrift from 'thrift';
import { CatalogFault } from '../catalog.js';
import { readStruct, writeValue, type Argument, type Struct } from './thrift-values.js';

const { TBinaryProtocol, TBufferedTransport, TFramedTransport, Thrift } = thrift;

const SILENCE_MILLIS = 60_000;
/** A reply does not say how long it is, so it is read whenever its bytes pause for this long. */
const PAUSE_MILLIS = 2;
const NOT_THRIFT =
  'does not answer as a Metastore with plain Thrift: Kerberos, TLS and HTTP are not supported';

/**
 * One call on a connection of its own, which a retry or a balancer cannot find half used. The reply
 * holds the result as field 0, or an exception that the method declares as another.
 */
export function callThrift(
  server: URL,
  method: string,
  given: Argument,
  signal: AbortSignal,
): Promise<Struct> {
  const host = server.hostname.replace(/^\[|\]$/g, '');
  const socket = connect({ host, port: Number(server.port), timeout: SILENCE_MILLIS });
  const stop = (): void => void socket.destroy();
  signal.addEventListener('abort', stop);
  let pause: NodeJS.Timeout | undefined;
  return new Promise<Struct>((resolve, reject) => {
    const chunks: Buffer[] = [];
    const read = (): void => {
      try {
        const reply = replyIn(Buffer.concat(chunks), method);
        if (reply) resolve(reply);
      } catch (fault) {
        reject(fault instanceof Error ? fault : new Error(String(fault)));
      }
    };
    const away = (cause: string): void => {
      reject(new CatalogFault(`cannot be reached (${cause})`, true));
    };
    socket.on('data', (chunk) => {
      chunks.push(chunk);
      clearTimeout(pause);
      if (socket.bytesRead <= LIMITS.eventBytes) pause = setTimeout(read, PAUSE_MILLIS);
      else reject(new CatalogFault(`answered with more than ${LIMITS.eventBytes / 2 ** 20} MB`));
    });
    socket.on('timeout', () => {
      away('no answer');
    });
    socket.on('error', ({ code = 'failed' }: NodeJS.ErrnoException) => {
      away(code);
    });
    socket.on('close', () => {
      read();
      away('it hung up, as one that wants Kerberos or TLS does');
    });
    const request = new TBufferedTransport(undefined, (bytes) => socket.write(bytes ?? ''));
    const output = new TBinaryProtocol(request);
    output.writeMessageBegin(method, Thrift.MessageType.CALL, 1);
    writeValue(output, given);
    request.flush();
  }).finally(() => {
    clearTimeout(pause);
    signal.removeEventListener('abort', stop);
    stop();
  });
}

/** Null while it is not whole. */
function replyIn(bytes: Buffer, method: string): Struct | null {
  if (bytes.length > 0 && bytes[0] !== 0x80) throw new CatalogFault(NOT_THRIFT);
  // Given a buffer, this transport only reads from it, and expects no frame.
  const input = new TBinaryProtocol(new TFramedTransport(bytes));
  try {
    const { mtype } = input.readMessageBegin();
    if (mtype !== Thrift.MessageType.EXCEPTION) return readStruct(input);
  } catch (fault) {
    if ((fault as Error).name === 'InputBufferUnderrunError') return null;
    throw new CatalogFault(NOT_THRIFT);
  }
  throw new CatalogFault(
    `failed at ${method}: it must be Hive 2.3 or later, and its log has the cause`,
  );
}
