import 'reflect-metadata';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import type { DynamicModule, NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import { noStore, securityHeaders } from './access/security-headers.js';

/** Longer than proxies and clients keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MILLIS = 65_000;
const CLOSING = { graceMillis: 5000, sweepMillis: 20 };

// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its plain options as a class
const OPTIONS: NestApplicationOptions = { bodyParser: false, logger: false, abortOnError: false };

/** A Nest application and its connections. Handlers read their own bodies, after the guard. */
export class HttpApp {
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();

  private constructor(readonly nest: NestExpressApplication) {
    nest.disable('x-powered-by');
    nest.disable('etag');
    nest.use(securityHeaders, noStore);
    this.server = nest.getHttpServer();
    this.server.keepAliveTimeout = KEEP_ALIVE_MILLIS;
    this.server.on('connection', (socket) => {
      this.sockets.add(socket);
      socket.once('close', () => this.sockets.delete(socket));
    });
  }

  /** The application does not listen yet. */
  static async create(root: DynamicModule): Promise<HttpApp> {
    return new HttpApp(await NestFactory.create(root, new ExpressAdapter(), OPTIONS));
  }

  /** Lets requests in progress finish, and cuts off those that outlast the grace period. */
  async close(): Promise<void> {
    const sweep = setInterval(() => {
      this.closeUnused();
    }, CLOSING.sweepMillis);
    const deadline = setTimeout(() => {
      this.server.close();
      this.server.closeAllConnections();
    }, CLOSING.graceMillis);
    try {
      await this.nest.close();
    } finally {
      clearInterval(sweep);
      clearTimeout(deadline);
    }
  }

  /** Node would wait for connections that fall idle later, and for those opened in advance. */
  private closeUnused(): void {
    this.server.closeIdleConnections();
    for (const socket of this.sockets) {
      if (socket.bytesRead === 0) socket.destroy();
    }
  }
}
