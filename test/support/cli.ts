import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';

export const BUILT_CLI = fileURLToPath(new URL('../../dist/twinlake.js', import.meta.url));

interface Launch {
  /** The script to run. The default is the checkout's build. */
  script?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stdin?: string;
}

/** Starts the command line. If it outlives the test, it is killed. */
export function launch(args: string[], { script = BUILT_CLI, cwd, env, stdin }: Launch = {}) {
  const child = spawn(process.execPath, [script, ...args], {
    cwd,
    env: {
      ...process.env,
      TWINLAKE_TOKEN: undefined,
      TWINLAKE_URL: undefined,
      TWINLAKE_CONFIG: undefined,
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.end(stdin);
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

export function twinlake(args: string[], options?: Launch) {
  return launch(args, options).ended;
}

/** Starts `serve` or `demo` on a free loopback port, and waits for its address. */
export async function listening(args: string[], options?: Launch) {
  const { child, output, ended } = launch([...args, '--port', '0'], options);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /^Twinlake is listening on (\S+)\n/m.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    ended.then(({ status, stderr }) => reject(new Error(`It ended with ${status}: ${stderr}`)));
  });
  function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  return { url, output, stop };
}

/** The names of the tables with an open finding on a server, in alphabetical order. */
export async function redundantTables(url: string, token?: string): Promise<string[]> {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const { findings } = await (await fetch(`${url}/api/v1/findings`, { headers })).json();
  return findings.map(({ table }: { table: { name: string } }) => table.name).sort();
}

/** A folder that is removed after the file's tests. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'twinlake-cli-'));
  afterAll(() => rmSync(path, { recursive: true, force: true }));
  function save(name: string, content: string | Buffer) {
    writeFileSync(join(path, name), content);
    return join(path, name);
  }
  return { path, save };
}

export function jsonLines(values: unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

export function parseLines(text: string) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
