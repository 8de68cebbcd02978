import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort, LOOPBACK } from './free-port.js';

/**
 * `refusing`: no connection lasts. `stalled`: bytes wait, both ways, and arrive late.
 * `deaf`: requests arrive, and their answers are lost.
 */
export type Condition = 'sound' | 'refusing' | 'stalled' | 'deaf';

/** A request that waits in the link. */
export interface Hold {
  isCaught: boolean;
  /** Whether the server has answered it since its release. */
  isAnswered: boolean;
  release(): void;
}

interface Connection {
  client: Socket;
  server: Socket;
  isHeld: boolean;
}

/** A TCP relay on loopback between one client and its server, which a test can impair. */
export class Link {
  private condition: Condition = 'sound';
  private readonly connections = new Set<Connection>();
  private trap: ((connection: Connection, chunk: Buffer) => boolean) | null = null;
  private readonly listener = createServer({ noDelay: true }, (client) => this.accept(client));
  private serverPort = 0;

  private constructor(readonly address: string) {}

  /** It has its address before it has a server, since a broker must advertise that address. */
  static async open(): Promise<Link> {
    const port = await freePort();
    const link = new Link(`${LOOPBACK}:${port}`);
    await once(link.listener.listen(port, LOOPBACK), 'listening');
    return link;
  }

  leadTo(serverPort: number): void {
    this.serverPort = serverPort;
  }

  become(condition: Condition): void {
    // A stream that has lost bytes cannot go on.
    if (condition === 'refusing' || this.condition === 'deaf') this.cut();
    this.condition = condition;
    for (const connection of this.connections) this.regulate(connection);
  }

  /** Holds back the next request that has this text. Other connections go on. */
  hold(text: string): Hold {
    const hold: Hold = { isCaught: false, isAnswered: false, release: () => (this.trap = null) };
    this.trap = (connection, chunk) => {
      if (!chunk.includes(text)) return false;
      this.trap = null;
      hold.isCaught = connection.isHeld = true;
      hold.release = () => {
        connection.server.once('data', () => (hold.isAnswered = true)).write(chunk);
        connection.isHeld = false;
        this.regulate(connection);
      };
      this.regulate(connection);
      return true;
    };
    return hold;
  }

  close(): void {
    this.listener.close();
    this.cut();
  }

  private cut(): void {
    for (const { client, server } of this.connections) {
      // A socket that has begun to close cannot be reset.
      if (client.writable) client.resetAndDestroy();
      else client.destroy();
      server.destroy();
    }
    this.connections.clear();
  }

  private accept(client: Socket): void {
    client.on('error', () => undefined);
    if (this.condition === 'refusing') {
      client.resetAndDestroy();
      return;
    }
    const server = connect({ port: this.serverPort, host: LOOPBACK, noDelay: true });
    const connection = { client, server, isHeld: false };
    this.connections.add(connection);
    client.on('data', (chunk) => {
      if (!this.trap?.(connection, chunk)) server.write(chunk);
    });
    server.on('data', (chunk) => {
      if (this.condition !== 'deaf' && client.writable) client.write(chunk);
    });
    server.on('error', () => undefined);
    client.on('close', () => server.end());
    server.on('close', () => {
      client.resume().end();
      this.connections.delete(connection);
    });
    this.regulate(connection);
  }

  private regulate({ client, server, isHeld }: Connection): void {
    const isStalled = this.condition === 'stalled';
    client[isStalled || isHeld ? 'pause' : 'resume']();
    server[isStalled ? 'pause' : 'resume']();
  }
}
