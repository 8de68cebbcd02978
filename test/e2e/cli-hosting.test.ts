import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { demoLake } from '@twinlake/lake-generator';
import { describe, expect, it } from 'vitest';
import { jsonLines, listening, redundantTables, scratchFolder, twinlake } from '../support/cli.js';

const PATIENCE = { timeout: 60_000 };

const folder = scratchFolder();
const demo = demoLake(Date.UTC(2025, 5, 1));
const planted = demo.planted.map(({ table }) => table).sort();
const config = folder.save('tokens.yaml', 'auth: { tokens: [{ token: "${ADMIN}", role: admin }] }');
const env = { ADMIN: 'test-admin-token' };

describe('serve and send', () => {
  it('backfill a server, and name each refused line', async () => {
    const file = folder.save('lake.jsonl', `${jsonLines(demo.events)}{"hello":1}\n{"a": oops}\n`);
    const server = await listening(['serve', '--config', config], { cwd: folder.path, env });
    const send = ['send', file, '--to', server.url];

    const wrong = await twinlake([...send, '--token', 'wrong-token']);
    expect(wrong.status).toBe(2);
    expect(wrong.stderr).not.toMatch(/wrong-token|^\s+at /m);

    const sent = await twinlake(send, { env: { TWINLAKE_TOKEN: env.ADMIN } });
    expect(sent).toMatchObject({
      status: 0,
      stdout: `${demo.events.length} events accepted, 2 refused.\n`,
    });
    expect(sent.stderr).toContain(`${file}:${demo.events.length + 1}: `);
    expect(sent.stderr).toContain(`${file}:${demo.events.length + 2}: `);
    await expect.poll(() => redundantTables(server.url, env.ADMIN), PATIENCE).toEqual(planted);

    const second = await twinlake(['serve', '--port', '0'], { cwd: folder.path });
    expect(second.status).toBe(2);
    expect(second.stderr).toMatch(/^twinlake: .*\.twinlake/);

    expect((await server.stop('SIGTERM')).status).toBe(0);
  });
});

describe('demo', () => {
  it('prints its findings and a curl that adds one, and removes its folder', async () => {
    const temporary = join(folder.path, 'temporary');
    mkdirSync(temporary);
    const { url, output, stop } = await listening(['demo'], { env: { TMPDIR: temporary } });
    expect(output.stdout.match(/(?<=^ +> )\S+/gm)?.sort()).toEqual(planted);
    expect(readdirSync(temporary)).toHaveLength(1);

    const [curl] = /curl .*lineage.*/.exec(output.stdout)!;
    execSync(curl, { stdio: 'pipe', env: { ...process.env, no_proxy: '127.0.0.1' } });
    await expect
      .poll(() => redundantTables(url), PATIENCE)
      .toEqual([...planted, 'logistics_silver.my_couriers'].sort());

    expect((await stop('SIGINT')).status).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('works behind tokens without showing one, and keeps a folder that it was given', async () => {
    const data = join(folder.path, 'kept');
    const { stop } = await listening(['demo', '--config', config, '--data', data], { env });
    const { status, stdout } = await stop('SIGTERM');
    expect(status).toBe(0);
    expect(stdout).toContain('Findings: 6 tables');
    expect(stdout).toContain('Bearer $TWINLAKE_TOKEN');
    expect(stdout).not.toContain(env.ADMIN);
    expect(readdirSync(data)).not.toEqual([]);
  });
});
