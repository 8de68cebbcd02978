import { mkdir, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MIGRATIONS, temporaryFolder } from './testing/index.js';
import type { Driver } from './driver.js';
import { GuardedPglite } from './guarded-pglite.js';
import { openPglite } from './pglite-driver.js';
import { openStore } from './store.js';
import { StoreError } from './store-error.js';

const open = (folder: string) => openPglite(folder, expect.unreachable);

async function lastCheckpoint(driver: Driver) {
  const sql = 'SELECT checkpoint_lsn FROM pg_control_checkpoint()';
  return (await driver.transaction((session) => session.query(sql))).rows;
}

it('starts over half a database, admits one opener at a time, and keeps its rows', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const folder = join(await temporaryFolder(), 'a folder', 'données');
  await mkdir(join(folder, 'twinlake.db.new'), { recursive: true });
  await writeFile(join(folder, 'twinlake.db.new', 'PG_VERSION'), '19\n');
  await writeFile(join(folder, 'twinlake.lock'), String(process.pid));

  const driver = await open(folder);
  const store = await openStore(driver, MIGRATIONS);
  await store.facts.append([{ receivedAt: 1, format: 1, facts: '[]' }]);
  await expect(open(folder)).rejects.toThrow('in use by another Twinlake server');

  const before = await lastCheckpoint(driver);
  vi.advanceTimersToNextTimer();
  await expect.poll(() => lastCheckpoint(driver), { timeout: 30_000 }).not.toEqual(before);
  await store.close();

  const reopened = await openStore(await open(folder), MIGRATIONS);
  expect(await reopened.facts.lastPosition()).toBe(1);
  await reopened.close();
});

it('makes its checkpoint even if the vacuum fails', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const faults: unknown[] = [];
  const driver = await openPglite(await temporaryFolder(), (fault) => faults.push(fault));
  const before = await lastCheckpoint(driver);

  const full = new Error('No space left on device');
  const exec = vi.spyOn(GuardedPglite.prototype, 'exec').mockRejectedValueOnce(full);
  onTestFinished(() => exec.mockRestore());
  vi.advanceTimersToNextTimer();
  await expect.poll(() => faults, { timeout: 30_000 }).toEqual([full]);
  expect(await lastCheckpoint(driver)).not.toEqual(before);
  await driver.close();
});

it('fails every statement after a crash, and has its rows when it is opened again', async () => {
  const folder = await temporaryFolder();
  const driver = await open(folder);
  const store = await openStore(driver, MIGRATIONS);
  const message = { receivedAt: 1, format: 1, facts: '[]' };
  await store.facts.append([message]);

  // A checkpoint writes this file, and PostgreSQL panics if it cannot, as on a full disk.
  const inTheWay = join(folder, 'twinlake.db', 'pg_logical', 'replorigin_checkpoint.tmp');
  await mkdir(inTheWay);
  const checkpoint = driver.transaction((session) => session.exec('CHECKPOINT'));
  await expect(checkpoint).rejects.toThrow('pg_logical');
  expect(driver.crashed.reason).toMatchObject({ severity: 'PANIC' });
  await expect(store.facts.append([message])).rejects.toThrow('pg_logical');
  await store.close();
  await expect(open(folder)).rejects.toThrow('could not be opened');

  await rmdir(inTheWay);
  const reopened = await openStore(await open(folder), MIGRATIONS);
  expect(await reopened.facts.lastPosition()).toBe(1);
  await reopened.close();
});

it('refuses a database of another PostgreSQL version, and frees the folder', async () => {
  const folder = await temporaryFolder();
  await mkdir(join(folder, 'twinlake.db'));
  await writeFile(join(folder, 'twinlake.db', 'PG_VERSION'), '99\n');
  await expect(open(folder)).rejects.toThrow('made by PostgreSQL 99');
  await expect(open(folder)).rejects.toThrow('made by PostgreSQL 99');
});

it('refuses a file as the data folder', async () => {
  const file = join(await temporaryFolder(), 'file');
  await writeFile(file, '');
  await expect(open(file)).rejects.toBeInstanceOf(StoreError);
});
