import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { copied, declared } from '@twinlake/server/testing';
import { temporaryFolder } from '@twinlake/store/testing';
import { freePort } from '../infra/free-port.js';
import { serve } from '../support/server-process.js';

export const OPERATE = [
  'removals',
  'exceptions',
  'audit',
  'undelivered',
  'dead-letters',
  'connect',
];

/** The built server, with an address that it keeps when it is started again. */
export async function plannedServer() {
  const [port, folder] = [await freePort(), await temporaryFolder()];
  async function start(config: object = {}) {
    const file = join(folder, 'twinlake.yaml');
    await writeFile(file, JSON.stringify(config));
    const server = await serve(join(folder, 'data'), '--port', String(port), '--config', file);
    await server.client.ready();
    return server;
  }
  return { url: `http://127.0.0.1:${port}`, start };
}

export async function served(config: object = {}) {
  return (await plannedServer()).start(config);
}

/** A table and its copies, all of one owner. */
export function family(name: string, owner: string, copies = ['copy']) {
  const [table, runs] = [declared(name), copies.map((suffix) => copied(name, suffix))];
  for (const { facets } of [table.dataset, ...runs.map(({ outputs }) => outputs[0])]) {
    facets['ownership'] = { owners: [{ name: owner }] };
  }
  return [table, ...runs];
}

/** Every view, with those that need a subject on this finding. */
export function placesAround({ id, table, keeper }) {
  const pair = { ...table, otherNamespace: keeper.namespace, otherName: keeper.name };
  return [
    ...['#/', '#/findings', `#/findings/${id}`, '#/explore'],
    `#/explore/table?${new URLSearchParams(table)}`,
    `#/explore/why?${new URLSearchParams(pair)}`,
    ...OPERATE.map((view) => `#/operate/${view}`),
  ];
}
