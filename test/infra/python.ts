import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { waitForLock } from 'fs-native-extensions';
import { inCache, inCheckout } from './checkout.js';
import { Unavailable } from './unavailable.js';

const run = promisify(execFile);

export const openLineagePython = () => pythonWith('openlineage-python', 'python-requirements.txt');

export const lakePython = () => pythonWith('deltalake and pyiceberg', 'lake-requirements.txt');

export const modelPython = () => pythonWith('gguf and huggingface_hub', 'model-requirements.txt');

export const airflowPython = () => pythonWith('Airflow', 'airflow-requirements.txt');

export const dbtPython = () =>
  pythonWith('dbt and its OpenLineage wrapper', 'dbt-requirements.txt');

/** The Python of a virtual environment with pinned packages. It is made once. */
async function pythonWith(what: string, file: string): Promise<string> {
  const requirements = inCheckout('test/infra', file);
  const hash = createHash('sha256').update(await readFile(requirements));
  const folder = inCache('python', hash.digest('hex').slice(0, 12));
  const python = join(folder, 'bin', 'python');
  const finished = join(folder, 'installed');
  if (existsSync(finished)) return python;
  await mkdir(inCache('python'), { recursive: true });
  // Test files run side by side, and may all want it.
  const lock = await open(`${folder}.lock`, 'a');
  try {
    await waitForLock(lock.fd);
    if (existsSync(finished)) return python;
    await run('python3', ['-m', 'venv', '--clear', folder]);
    await run(python, ['-m', 'pip', 'install', '--disable-pip-version-check', '-r', requirements]);
    await writeFile(finished, '');
    return python;
  } catch (fault) {
    throw new Unavailable(
      `${what} could not be installed. That needs PyPI, and python3 3.10 or later with ` +
        `venv (Debian: apt install python3-venv). ${(fault as Error).message}`,
    );
  } finally {
    await lock.close();
  }
}
