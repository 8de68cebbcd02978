import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Daemon } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { condaProgram } from './programs.js';

export const prometheusProgram = () => condaProgram('prometheus', 'prometheus');

/** It scrapes the targets, and evaluates the rules, every two seconds. */
export async function startPrometheus(
  targets: string[],
  token: string,
  rules: object,
  labels: object,
) {
  const cwd = await mkdtemp(join(tmpdir(), 'twinlake-prometheus-'));
  const address = `${LOOPBACK}:${await freePort()}`;
  const config = {
    global: { scrape_interval: '2s', evaluation_interval: '2s' },
    rule_files: ['rules.yml'],
    scrape_configs: [
      {
        job_name: 'twinlake',
        authorization: { credentials: token },
        static_configs: [{ targets, labels }],
      },
    ],
  };
  await writeFile(join(cwd, 'rules.yml'), JSON.stringify(rules));
  await writeFile(join(cwd, 'prometheus.yml'), JSON.stringify(config));
  async function api(path: string, query: Record<string, string> = {}) {
    const answer = await (
      await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(query)}`)
    ).json();
    if (answer.status !== 'success') throw new Error(`${query.query}: ${answer.error}`);
    return answer.data;
  }
  const daemon = new Daemon({
    name: 'Prometheus',
    program: prometheusProgram(),
    options: { cwd },
    quitSignal: 'SIGKILL',
    args: [`--web.listen-address=${address}`],
    probe: () => api('rules'),
  });
  await daemon.start();
  return { api, stop: () => daemon.end().then(() => rm(cwd, { recursive: true, force: true })) };
}
