import { hasCredentials, SERVICES, type Service, type Settings } from '@twinlake/contracts';
import { isLoopback } from '@twinlake/service';
import type { Cluster } from './cluster-adapters.js';
import { openEmbeddedAdapters } from './embedded-adapters.js';
import { runServices, type RunningServer, type Site } from './run-services.js';
import { StartError } from './start-error.js';

export interface ServerOptions extends Site {
  /** The embedded server's data folder. It is created if need be. */
  data: string;
  /** With this, the named services run on Kafka and PostgreSQL. Without, all run embedded. */
  cluster?: Cluster & { services: readonly Service[] };
  settings: Settings;
  /** The folder that holds the database's migrations. */
  migrations: string;
}

/** Starts the services in this process. It listens at once, and gets ready meanwhile. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, settings, cluster, migrations } = options;
  if (!hasCredentials(settings.auth) && !isLoopback(host)) {
    throw new StartError(
      `Without auth.tokens or auth.oidc in its configuration, the server listens only on loopback, not on "${host}"`,
    );
  }
  if (!cluster) {
    const adapters = await openEmbeddedAdapters(options.data, migrations);
    return runServices(options, SERVICES, settings, adapters);
  }
  const { clusterAdapters } = await import('./cluster-adapters.js');
  const adapters = clusterAdapters(cluster, cluster.services, settings.kafka, migrations);
  return runServices(options, cluster.services, settings, adapters);
}
