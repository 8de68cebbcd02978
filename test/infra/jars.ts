import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { inCache, inCheckout } from './checkout.js';
import { Unavailable } from './unavailable.js';

const MAVEN_CENTRAL = 'https://repo.maven.apache.org/maven2';

export const kafkaJars = () => jarsOf('kafka');

/** The paths of the jars in `NAME-jars.sha256`. Those that the cache lacks are downloaded and checked. */
export async function jarsOf(name: string): Promise<string[]> {
  const list = await readFile(inCheckout(`test/infra/${name}-jars.sha256`), 'utf8');
  await mkdir(inCache(name), { recursive: true });
  const entries = list.trim().split('\n');
  return Promise.all(entries.map((line) => cachedJar(name, line.trim().split(/\s+/))));
}

async function cachedJar(name: string, [sha256, path]: string[]): Promise<string> {
  const file = inCache(name, basename(path));
  if (existsSync(file)) return file;
  const bytes = await download(path);
  if (createHash('sha256').update(bytes).digest('hex') !== sha256) {
    throw new Error(`${path} does not have the SHA-256 in test/infra/${name}-jars.sha256`);
  }
  // Another test run may be reading the cache, so a jar appears whole or not at all.
  const partial = `${file}.${randomUUID()}`;
  await writeFile(partial, bytes);
  await rename(partial, file);
  return file;
}

async function download(path: string, attempts = 3): Promise<Buffer> {
  const repository = (process.env.MAVEN_REPOSITORY_URL || MAVEN_CENTRAL).replace(/\/+$/, '');
  try {
    const response = await fetch(`${repository}/${path}`);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (fault) {
    if (attempts > 1) return download(path, attempts - 1);
    throw new Unavailable(
      `${basename(path)} could not be downloaded (${(fault as Error).message}). ` +
        'Set MAVEN_REPOSITORY_URL to a mirror of Maven Central.',
    );
  }
}
