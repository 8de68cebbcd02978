import { tryCatalog } from '@twinlake/catalogs';
import type { Settings, TrinoSettings } from '@twinlake/contracts';
import { isS3, newWork, normaliseLocation, openStorage } from '@twinlake/lake';
import { putFile } from '@twinlake/notifier';
import { allRows, Connection } from '@twinlake/trino';
import { examine, failed, ok, warning, type Diagnosis, type Verdict } from './diagnosis.js';

const S3_KEYS = "Check s3.endpoint, s3.region and the credentials, and the bucket's name.";

/** The catalogs, each place that the verifier may read, and the folder of the history. */
export function examineLake(settings: Settings): Promise<Diagnosis>[] {
  const { catalogs, verify, history, s3 } = settings;
  const storage = openStorage({ allowed: verify.locations, s3 });
  const remedyAt = (location: string, right: string): string =>
    isS3(normaliseLocation(location))
      ? `${S3_KEYS} They need ${right}.`
      : 'Check the path, that it is mounted here, and the rights of this user.';
  const { trino } = verify;
  return [
    ...catalogs.map((catalog) =>
      examine(
        `catalog ${catalog.name}`,
        async (signal) => {
          const count = await tryCatalog(catalog, settings, signal);
          if (count > 0) return ok(`Databases to crawl: ${count}`);
          return warning(
            'It shows no database to crawl',
            `Check catalogs.${catalog.name}.databases, and the rights of its user.`,
          );
        },
        `Check the URL and the credentials under catalogs.${catalog.name}, and any firewall on the way.`,
      ),
    ),
    ...verify.locations.map((location) => {
      const remedy = remedyAt(location, 's3:ListBucket and s3:GetObject');
      return examine(
        `lake ${location}`,
        async (signal) => {
          const { files, folders } = await storage.list(location, newWork(signal));
          const count = files.length + folders.length;
          return count > 0 ? ok(`Entries: ${count}`) : failed('It is missing or empty', remedy);
        },
        remedy,
      );
    }),
    ...(trino
      ? [
          examine(
            'Trino',
            (signal) => tryTrino(trino, signal),
            'Check verify.trino.url, its user and its password.',
          ),
        ]
      : []),
    ...(history
      ? [
          examine(
            `history ${history.location}`,
            // Spark passes over a name that starts with an underscore.
            (signal) =>
              putFile(`${history.location}/_doctor`, '', s3, signal).then(() =>
                ok('It can be written'),
              ),
            remedyAt(history.location, 's3:PutObject'),
          ),
        ]
      : []),
  ];
}

async function tryTrino(trino: TrinoSettings, signal: AbortSignal): Promise<Verdict> {
  const { rows } = await allRows(new Connection(trino), { sql: 'SHOW CATALOGS' }, newWork(signal));
  const shown = rows.map(([name]) => String(name));
  const missing = Object.values(trino.catalogs)
    .flat()
    .filter((name) => !shown.includes(name.toLowerCase()));
  if (missing.length === 0) return ok('It has every catalog that is named');
  return failed(
    `It shows this user no catalog ${missing.join(', ')}`,
    `Grant access, or mend verify.trino.catalogs. It shows ${shown.join(', ')}.`,
  );
}
