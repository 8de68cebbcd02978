import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { parseAllDocuments } from 'yaml';
import { inCheckout } from '../infra/checkout.js';
import { condaProgram } from '../infra/programs.js';

export const CHART = inCheckout('deploy/helm/twinlake');
export const helmProgram = () => condaProgram('kubernetes-helm=4', 'helm');
export const example = (name: string) => ['--values', `${CHART}/ci/${name}-values.yaml`];

/** Without a kubeconfig of the test's, it knows no cluster. */
export async function helm(args: string[], kubeconfig = '/dev/null') {
  const home = `${inCheckout('.cache')}/helm`;
  return promisify(execFile)(helmProgram(), args, { env: { HOME: home, KUBECONFIG: kubeconfig } });
}

export async function rendered(...args: string[]) {
  const { stdout } = await helm(['template', 'lake', CHART, ...args]);
  return parseAllDocuments(stdout)
    .map((document) => document.toJS())
    .filter(Boolean);
}
