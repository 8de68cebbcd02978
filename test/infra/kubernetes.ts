import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Daemon } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { condaProgram } from './programs.js';

const kube = (name: string) => condaProgram('kubernetes-server=1.34', name);
const etcd = () => condaProgram('etcd', 'etcd');
export const KUBERNETES_NEEDS = [() => kube('kube-apiserver'), etcd];

/** A control plane on loopback: etcd, the API server and the controllers of workloads. It has no node. */
export async function startKubernetes() {
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-kube-'));
  const [key, tokens, kubeconfig, ca] = [
    'key.pem',
    'tokens.csv',
    'kubeconfig',
    'apiserver.crt',
  ].map((name) => join(folder, name));
  const [store, peer, port] = [await freePort(), await freePort(), await freePort()];
  const [server, storeUrl, peerUrl] = [
    `https://${LOOPBACK}:${port}`,
    `http://${LOOPBACK}:${store}`,
    `http://${LOOPBACK}:${peer}`,
  ];
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  await writeFile(key, privateKey.export({ type: 'pkcs1', format: 'pem' }));
  await writeFile(tokens, `${token},admin,admin,system:masters\n`);
  await writeFile(
    kubeconfig,
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': ca } }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    }),
    { mode: 0o600 },
  );

  /** It rejects with the server's reason. */
  async function api(path: string, method = 'GET', body?: object) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { authorization: `Bearer ${token}`, 'content-type': type };
    const sent = request(server + path, { method, headers, ca: await readFile(ca) });
    const [response] = await once(sent.end(body && JSON.stringify(body)), 'response');
    const answer = await text(response);
    if (response.statusCode >= 300) throw new Error(answer);
    return answer.startsWith('{') ? JSON.parse(answer) : answer;
  }

  const daemon = (program: string, flags: object, probe: () => Promise<unknown>) =>
    new Daemon({
      name: program,
      program,
      probe,
      quitSignal: 'SIGKILL',
      args: Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    });
  const daemons = [
    daemon(
      etcd(),
      {
        'data-dir': join(folder, 'etcd'),
        'listen-client-urls': storeUrl,
        'advertise-client-urls': storeUrl,

        'listen-peer-urls': peerUrl,
        'initial-advertise-peer-urls': peerUrl,
        'initial-cluster': `default=${peerUrl}`,
      },
      () => fetch(`${storeUrl}/health`),
    ),
    daemon(
      kube('kube-apiserver'),
      {
        'etcd-servers': storeUrl,
        'cert-dir': folder,
        'secure-port': port,
        'token-auth-file': tokens,

        'bind-address': LOOPBACK,
        'advertise-address': LOOPBACK,
        'endpoint-reconciler-type': 'none',
        'service-account-key-file': key,
        'service-account-signing-key-file': key,

        'service-account-issuer': server,
        'service-cluster-ip-range': '10.96.0.0/24',
        'authorization-mode': 'RBAC',
      },
      () => api('/readyz'),
    ),
    daemon(
      kube('kube-controller-manager'),
      {
        kubeconfig,
        'secure-port': 0,
        'leader-elect': false,
        controllers: 'deployment,replicaset,job,serviceaccount,garbagecollector,disruption',
      },
      () => api('/api/v1/namespaces/default/serviceaccounts/default'),
    ),
  ];
  async function stop() {
    await Promise.all(daemons.map((one) => one.end()));
    await rm(folder, { recursive: true, force: true });
  }
  try {
    for (const one of daemons) await one.start();
  } catch (fault) {
    await stop();
    throw fault;
  }
  return { api, kubeconfig, stop };
}

export type Kubernetes = Awaited<ReturnType<typeof startKubernetes>>;
