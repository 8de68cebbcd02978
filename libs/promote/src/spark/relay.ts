import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Struct } from '../column-types.js';
import { PromoteError } from '../promote-error.js';
import program from './relay.py?raw';

const KEPT_CHARACTERS = 4000;
const LINES_SHOWN = 12;
const LONGEST_CAUSE = 600;

/** The methods of `relay.py`. */
interface Calls {
  survey(): { spark: string; scala: string; hasIceberg: boolean };
  start(settings: Record<string, string>): null;
  rows(sql: string): unknown[];
  shape(sql: string): Struct;
  exists(table: string): boolean;
  listing(folder: string): { path: string; uri: string }[];
  text(view: string, files: string[], columns: string[]): null;
  /** A view whose rows are computed once. A checkpoint would hide their origin from a lineage listener. */
  keep(view: string, sql: string): null;
  infer(sql: string, options: Record<string, string>): Struct;
  write(sql: string, folder: string, by: string): null;
  stop(): null;
}

export interface Launch {
  /** The path of `spark-submit`. */
  submit: string;
  options: readonly string[];
  env: NodeJS.ProcessEnv;
}

export interface Relay {
  /** One at a time. */
  call<Name extends keyof Calls>(
    name: Name,
    ...given: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>>;
  close(): Promise<void>;
}

/** Starts a Spark driver that does as it is told. Its socket is in a folder of this user's alone. */
export async function startRelay({ submit, options, env }: Launch): Promise<Relay> {
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-spark-'));
  const [script, address] = [join(folder, 'relay.py'), join(folder, 'link')];
  await writeFile(script, program);
  const server = createServer().listen(address);
  const linked = once(server, 'connection') as Promise<[Socket]>;

  const driver = spawn(submit, [...options, script, address], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  const keep = (text: unknown): void => {
    log = (log + String(text)).slice(-KEPT_CHARACTERS);
  };
  driver.on('error', keep);
  for (const stream of [driver.stdout, driver.stderr]) stream.on('data', keep);
  const ended = new Promise<[null]>((resolve) => {
    driver.on('close', () => {
      resolve([null]);
    });
  });
  const earlyEnd = (): PromoteError => {
    const lines = log.split('\n').filter((line) => /^\S/.test(line));
    return new PromoteError(
      'Spark ended before its work was done',
      lines.slice(-LINES_SHOWN),
      true,
    );
  };

  const [link] = await Promise.race([linked, ended]).finally(() => {
    server.close();
    return rm(folder, { recursive: true, force: true });
  });
  if (!link) throw earlyEnd();
  const replies = createInterface({ input: link })[Symbol.asyncIterator]();
  return {
    async call(name, ...given) {
      link.write(`${JSON.stringify([name, ...given])}\n`);
      const reply = await replies.next().catch(() => null);
      if (!reply || reply.done) throw await ended.then(earlyEnd);
      const { answer, fault } = JSON.parse(reply.value) as { answer: never; fault?: string };
      if (fault === undefined) return answer;
      // Further lines hold the plan or the stack.
      const cause = fault.trim().split('\n', 1).join('').slice(0, LONGEST_CAUSE);
      throw new PromoteError(`Spark failed: ${cause}`, [], true);
    },
    async close() {
      link.destroy();
      await ended;
    },
  };
}
