// Installs the last commit as a user would. It needs git and an npm registry.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { demoLake } from '@twinlake/lake-generator';
import { beforeAll, describe, expect, it } from 'vitest';
import { jsonLines, listening, redundantTables, scratchFolder, twinlake } from '../support/cli.js';
import { expectUsableClient } from '../support/client-consumer.js';

const INSTALL_MILLIS = 900_000;

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const folder = scratchFolder();
const demo = demoLake(Date.UTC(2025, 5, 1));
const planted = demo.planted.map(({ table }) => table).sort();
const lake = folder.save('lake.jsonl', jsonLines(demo.events));

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}

// npm 10 comes with Node 20, and runs the install scripts of dependencies.
describe.each([
  { name: 'the installed npm', program: 'npm', prefix: [] },
  { name: 'npm 10', program: 'npx', prefix: ['--yes', 'npm@10'] },
])('with $name', { timeout: INSTALL_MILLIS }, ({ program, prefix }) => {
  const npm = (cwd: string, ...args: string[]) => run(cwd, program, ...prefix, ...args);
  const clone = join(folder.path, `${program}-clone`);

  beforeAll(() => run(folder.path, 'git', 'clone', '--quiet', checkout, clone));

  async function expectWorkingInstall(name: string, source: string) {
    const project = join(folder.path, `${program}-${name}`);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    await npm(project, 'install', '--no-audit', '--prefer-offline', source);

    await expectUsableClient(project);

    const script = join(project, 'node_modules/.bin/twinlake');
    expect(await run(project, script, 'scan', lake)).toContain(
      `Findings: ${planted.length} tables`,
    );

    const { url, stop } = await listening(['serve'], { script, cwd: project });
    expect((await twinlake(['send', lake, '--to', url], { script })).status).toBe(0);
    await expect.poll(() => redundantTables(url), { timeout: 60_000 }).toEqual(planted);
    expect((await stop('SIGTERM')).status).toBe(0);
  }

  it('scans, serves and has a typed client when installed from npm pack', async () => {
    await npm(clone, 'ci', '--no-audit', '--prefer-offline');
    expect(existsSync(join(clone, 'dist/twinlake.js'))).toBe(true);

    const [{ filename }] = JSON.parse(await npm(clone, 'pack', '--json'));
    expect(await npm(clone, 'pack', '--silent')).toBe(`${filename}\n`);
    await expectWorkingInstall('tarball', join(clone, filename));
  });

  it('scans, serves and has a typed client when installed from a git URL', async () => {
    await expectWorkingInstall('git', `git+${pathToFileURL(clone)}`);
  });
});
