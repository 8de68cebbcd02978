import { inspectDatabase, StoreError } from '@twinlake/store';
import { hasEmbeddedDatabase, onDatabase, type Keeping } from '../keeping.js';
import { examine, failed, ok, warning, type Diagnosis, type Verdict } from './diagnosis.js';

/** By SQLSTATE, or by OpenSSL's code. */
const REMEDIES: [RegExp, string][] = [
  [
    /^28/,
    "Check the user and password in the URL, where @, / and # must be percent-encoded, and the server's pg_hba.conf.",
  ],
  [/^3D000/, 'Create it: CREATE DATABASE name OWNER user. Twinlake makes its own tables.'],
  [/^42501/, "Connect as the user that owns Twinlake's tables."],
  [/^53300/, 'Raise max_connections. Each Twinlake process takes up to six.'],
  [
    /CERT|^UNABLE_TO_/,
    "Name the server's authority in the URL: sslmode=verify-full&sslrootcert=FILE.",
  ],
];
const UNREACHED =
  "Check the host, the port and sslmode in the database's URL, and any firewall on the way.";
const NEWER = 'Run the version that last used this database, or import a backup into an empty one.';

export function examineDatabase(keeping: Keeping): Promise<Diagnosis> {
  const isEmbedded = 'data' in keeping;
  return examine(
    isEmbedded ? 'data folder' : 'PostgreSQL',
    () => verdictOn(keeping),
    (fault) => {
      if (fault instanceof StoreError && /migration/i.test(fault.message)) return NEWER;
      if (isEmbedded)
        return 'Give --data a folder that this user may write to, or import a backup into a new one.';
      return REMEDIES.find(([code]) => code.test(fault.code ?? ''))?.[1] ?? UNREACHED;
    },
  );
}

async function verdictOn(keeping: Keeping): Promise<Verdict> {
  if ('data' in keeping && !hasEmbeddedDatabase(keeping.data))
    return ok(`${keeping.data} will be made at the first start`);
  const found = await onDatabase(keeping, inspectDatabase).catch((fault: unknown) => {
    if (fault instanceof StoreError && fault.message.includes('in use')) return null;
    throw fault;
  });
  if (!found) return ok('A server is running on it');
  const { version, encoding, isReadOnly, mayCreate, pending } = found;
  if (isReadOnly)
    return failed('The database is read-only', 'Connect to the primary, and not to a replica.');
  if (pending > 0 && !mayCreate) {
    return failed(
      'This user may not create tables',
      'GRANT CREATE ON SCHEMA public TO the user, or make it the owner of the database.',
    );
  }
  if (!['UTF8', 'SQL_ASCII'].includes(encoding)) {
    return warning(
      `Its encoding is ${encoding}, which cannot hold every name`,
      "Create the database WITH ENCODING 'UTF8'.",
    );
  }
  return ok(
    `Version ${version}. ${pending === 0 ? 'It is up to date' : `Migrations to apply at the next start: ${pending}`}`,
  );
}
