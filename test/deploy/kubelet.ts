import { setTimeout as sleep } from 'node:timers/promises';
import type { Kubernetes } from '../infra/kubernetes.js';
import { startContainer, type Container } from './container.js';
import type { Image } from './image.js';

interface Pod {
  name: string;
  component: string;
  container: Container;
  url: string;
  isReady: boolean;
  isGone: boolean;
}

/** Does a node's work for one namespace: it runs each pod as a process, probes it, and reports on it. */
export function startKubelet({ api }: Kubernetes, namespace: string, image: Image) {
  const base = `/api/v1/namespaces/${namespace}`;
  const pods = new Map<string, Pod>();
  /** How each deleted pod of a service ended. */
  const endings: Promise<{ component: string; status: number | null }>[] = [];
  const lives: Promise<void>[] = [];
  let isStopped = false;

  async function admit({ metadata, spec }) {
    const [own] = spec.containers;
    const env = {};
    for (const { name, value, valueFrom } of own.env) {
      const ref = valueFrom?.secretKeyRef;
      env[name] = ref ? atob((await api(`${base}/secrets/${ref.name}`)).data[ref.key]) : value;
    }
    const files = {};
    for (const { name, mountPath } of own.volumeMounts) {
      const { configMap } = spec.volumes.find((volume) => volume.name === name);
      const { data = {} } = configMap ? await api(`${base}/configmaps/${configMap.name}`) : {};
      for (const [key, text] of Object.entries(data)) files[`${mountPath}/${key}`] = text;
    }
    const { runAsUser, runAsGroup } = spec.securityContext;
    const container = startContainer(
      { ...image, user: `${runAsUser}:${runAsGroup}` },
      { args: own.args, env, files },
    );
    const pod = {
      name: metadata.name,
      component: metadata.labels['app.kubernetes.io/component'],
      container,

      url: `http://${container.address}:${own.ports?.[0].containerPort}`,
      isReady: false,
      isGone: false,
    };
    pods.set(pod.name, pod);
    lives.push(spec.restartPolicy === 'Never' ? finish(pod) : serve(pod, spec));
  }

  const report = ({ name }: Pod, status: object) =>
    api(`${base}/pods/${name}/status`, 'PATCH', { status }).catch(() => null);

  async function finish(pod: Pod) {
    await report(pod, { phase: (await pod.container.ended) === 0 ? 'Succeeded' : 'Failed' });
  }

  async function serve(pod: Pod, { containers: [own], terminationGracePeriodSeconds: grace }) {
    const passes = ({ httpGet }) =>
      fetch(pod.url + httpGet.path).then(
        ({ ok }) => ok,
        () => false,
      );
    for (; !pod.isGone && !isStopped; await sleep(500)) {
      const isReady = (
        await Promise.all([own.startupProbe, own.livenessProbe, own.readinessProbe].map(passes))
      ).every(Boolean);
      if (isReady === pod.isReady) continue;
      pod.isReady = isReady;
      await report(pod, {
        phase: 'Running',
        conditions: [{ type: 'Ready', status: isReady ? 'True' : 'False' }],
      });
    }
    if (isStopped) return;
    const pause = own.lifecycle?.preStop.sleep.seconds ?? 0;
    const ended = sleep(pause * 1000).then(() => pod.container.terminate(grace - pause));
    endings.push(ended.then((status) => ({ component: pod.component, status })));
  }

  const watching = (async () => {
    for (; !isStopped; await sleep(300)) {
      const { items } = await api(`${base}/pods`);
      for (const item of items) if (!pods.has(item.metadata.name)) await admit(item);
      for (const pod of pods.values())
        pod.isGone = !items.some(({ metadata }) => metadata.name === pod.name);
    }
  })();

  return {
    endings,
    all: () => [...pods.values()],
    /** The endpoints of a component's Service. */
    ready: (component: string) =>
      [...pods.values()].filter((pod) => pod.component === component && pod.isReady && !pod.isGone),
    async stop() {
      isStopped = true;
      await watching.finally(() =>
        Promise.all([...pods.values()].map(({ container }) => container.terminate(0))),
      );
      await Promise.all(lives);
    },
  };
}
