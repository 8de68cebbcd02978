import { SERVICES, type Service } from '@twinlake/contracts';
import { InvalidArgumentError, type Command } from 'commander';
import { databaseOption, requirePostgresUrl } from '../database-option.js';
import { CommandError } from '../exit.js';
import { dataOption, DEFAULT_PORT, hostOption, portOption } from '../hosting-options.js';
import { hostServer, type Hosting } from '../hosting.js';
import { kafkaOption } from '../kafka-option.js';
import { addCommand, examples } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { print } from '../terminal/output.js';

interface ServeOptions extends SettingsOptions {
  port: number;
  host: string;
  data: string;
  kafka?: string[];
  database?: string;
  role?: Service[];
}

export function addServe(program: Command): void {
  addCommand(program, 'serve', 'Run the server, which finds duplicates as events arrive')
    .addOption(portOption('port to listen on; 0 takes a free one').default(DEFAULT_PORT))
    .addOption(hostOption())
    .addOption(dataOption('folder for the embedded database').default('.twinlake'))
    .addOption(kafkaOption())
    .addOption(databaseOption('PostgreSQL, for use with --kafka'))
    .option('--role <names>', `services to run with --kafka: ${SERVICES.join(', ')}`, addRoles)
    .addHelpText(
      'after',
      examples(
        'serve',
        'serve --host 0.0.0.0 --data /var/lib/twinlake --config twinlake.yaml',
        'serve --kafka kafka:9092 --database postgres://twinlake@db/twinlake --role detector,api',
      ),
    )
    .action(serve);
}

function addRoles(value: string, earlier: Service[] = []): Service[] {
  const named = value.split(',').map((name) => name.trim().toLowerCase());
  if (!named.every((name) => SERVICES.some((service) => service === name))) {
    throw new InvalidArgumentError(`Give one or more of ${SERVICES.join(', ')}, with commas.`);
  }
  return SERVICES.filter((service) => named.includes(service) || earlier.includes(service));
}

/** The messages never repeat the database's URL, which may hold a password. */
function clusterOf({ kafka, database, role }: ServeOptions): Hosting['cluster'] {
  const services = role ?? SERVICES;
  if (kafka === undefined && database === undefined) {
    if (services.length === SERVICES.length) return undefined;
    throw new CommandError(
      '--role needs --kafka and --database: the embedded server runs every role',
    );
  }
  if (kafka === undefined && services.some((service) => service !== 'api')) {
    throw new CommandError('--kafka is missing: every role but api needs it');
  }
  if (database === undefined && services.some((service) => service !== 'ingest')) {
    throw new CommandError('--database is missing: every role but ingest needs it');
  }
  if (database !== undefined) requirePostgresUrl(database);
  return { brokers: kafka ?? [], database: database ?? null, services };
}

async function serve(options: ServeOptions): Promise<void> {
  const { host, port, data } = options;
  const cluster = clusterOf(options);
  const settings = await settingsFrom(options);
  await hostServer({ host, port, data, cluster, settings }, ({ url }) =>
    print([`Twinlake is listening on ${url}`]),
  );
}
