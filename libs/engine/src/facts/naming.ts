import { isLocation } from '@twinlake/contracts';
import type { EngineSettings, TableRef } from '@twinlake/contracts';
import { Name } from './name.js';

const SCHEMES: ReadonlyMap<string, string> = new Map([
  ['s3a', 's3'],
  ['s3n', 's3'],
  ['gcs', 'gs'],
  ['abfs', 'abfss'],
  ['wasb', 'wasbs'],
  ['postgresql', 'postgres'],
  ['thrift', 'hive'],
]);

const DEFAULT_PORTS: ReadonlyMap<string, string> = new Map([
  ['postgres', '5432'],
  ['mysql', '3306'],
  ['redshift', '5439'],
  ['sqlserver', '1433'],
  ['oracle', '1521'],
  ['hive', '9083'],
  ['kafka', '9092'],
]);

/** Systems in which `Orders` and `orders` are two datasets. Paths are like that too. */
const CASE_SENSITIVE = /^(bigquery|kafka|pulsar|kinesis|pubsub)\b/;
const GLUE = /^(arn:)?aws:glue:/;

function normaliseNamespace(namespace: string): string {
  const plain = namespace.trim().replace(/(?<![:/])[:/]+$/, '');
  const url = /^([a-z][a-z\d+.-]*):\/\/([^/]*?)(?::(\d+|none))?(\/.*)?$/i.exec(plain);
  if (!url) return plain.toLowerCase().replace(GLUE, 'arn:aws:glue:');

  const [, written = '', host = '', port = '', path = ''] = url;
  const scheme = SCHEMES.get(written.toLowerCase()) ?? written.toLowerCase();
  // Producers name one HDFS cluster with and without its port, and the default varies by release.
  const implied = scheme === 'hdfs' || !/^\d/.test(port) || port === DEFAULT_PORTS.get(scheme);
  return `${scheme}://${host.toLowerCase()}${implied ? '' : `:${port}`}${path}`;
}

/**
 * Moves a folder from the namespace into the path. A name with a dot and no slash stays, since Spark
 * puts `db.table` under its warehouse folder.
 */
function withWholePath(table: TableRef): TableRef {
  const [, namespace, folder] = /^(\w+:\/\/[^/]*|\w+:(?!\/\/))(\/.+)$/.exec(table.namespace) ?? [];
  if (namespace === undefined || /^[^/]*\.[^/]*$/.test(table.name)) return table;
  const whole = { namespace, name: `${folder ?? ''}/${table.name}` };
  return isLocation(whole) ? whole : table;
}

interface Namespace {
  spelled: string;
  key: string;
  isLocation: boolean;
  caseSensitive: boolean;
  /** The names met under this spelling of the namespace, which need not be normalised again. */
  spellings: Map<string, Name>;
}

/** Gives every spelling of a name, and every configured alias of it, the same `Name`. */
export class Names {
  private readonly byKey = new Map<string, Name>();
  private readonly namespaces = new Map<string, Namespace>();
  private readonly mapped: ReadonlyMap<string, string>;
  private readonly aliases = new Map<string, TableRef>();

  constructor(settings: EngineSettings) {
    this.mapped = new Map(
      Object.entries(settings.namespaces).map(([from, to]) => [normaliseNamespace(from), to]),
    );
    for (const group of settings.aliases) this.join(group);
  }

  all(): Iterable<Name> {
    return this.byKey.values();
  }

  find(table: TableRef): Name | undefined {
    return this.byKey.get(this.keyOf(this.representative(table)));
  }

  of(spelled: TableRef): Name {
    const { spellings } = this.namespaceOf(spelled);
    const known = spellings.get(spelled.name);
    if (known) return known;

    const table = this.representative(spelled);
    const key = this.keyOf(table);
    let name = this.byKey.get(key);
    if (!name) {
      name = new Name(key, this.namespaceOf(table).isLocation, spelled);
      this.byKey.set(key, name);
    }
    spellings.set(spelled.name, name);
    name.spellings += 1;
    return name;
  }

  /** An equal reference, which shares what it can with those that are held already. */
  shared(table: TableRef): TableRef {
    const { spelled: namespace, spellings } = this.namespaceOf(table);
    const held = spellings.get(table.name)?.spelling;
    const { name } = table;
    return held?.name === name && held.namespace === namespace ? held : { namespace, name };
  }

  /** The part of every key that follows the name, for this spelling of a namespace. */
  keyOfNamespace(namespace: string): string {
    return this.namespaceOf({ namespace, name: '' }).key;
  }

  /** The keys of the names that stand for others, by a configured alias. */
  aliasHeads(): Set<string> {
    return new Set(Array.from(this.aliases.values(), (head) => this.keyOf(head)));
  }

  private join(group: readonly TableRef[]): void {
    const members = group.map((table) => this.representative(table));
    const head = members.find((table) => !isLocation(table)) ?? members[0];
    if (!head) return;
    const headKey = this.keyOf(head);
    for (const member of members) {
      if (this.keyOf(member) !== headKey) this.aliases.set(this.keyOf(member), head);
    }
  }

  private representative(spelled: TableRef): TableRef {
    let table = withWholePath(spelled);
    while (this.aliases.size > 0) {
      const next = this.aliases.get(this.keyOf(table));
      if (!next) break;
      table = next;
    }
    return table;
  }

  private keyOf(table: TableRef): string {
    const namespace = this.namespaceOf(table);
    let name = table.name.trim();
    if (namespace.isLocation) name = name.split('/').filter(Boolean).join('/');
    else if (!namespace.caseSensitive && !name.startsWith('/')) name = name.toLowerCase();
    if (!namespace.isLocation) name = name.replace(/[`"]/g, '');
    if (namespace.key.startsWith('arn:aws:glue:')) name = name.replace(/^table\/([^/]+)\//, '$1.');
    return [name, namespace.key].join('\0');
  }

  private namespaceOf(table: TableRef): Namespace {
    let namespace = this.namespaces.get(table.namespace);
    if (!namespace) {
      const written = normaliseNamespace(table.namespace);
      const key = normaliseNamespace(this.mapped.get(written) ?? written);
      namespace = {
        spelled: table.namespace,
        key,
        isLocation: isLocation({ namespace: key, name: table.name }),
        caseSensitive: CASE_SENSITIVE.test(key),
        spellings: new Map(),
      };
      this.namespaces.set(table.namespace, namespace);
    }
    return namespace;
  }
}

/** The normalised name without its namespace. */
export function localPart(name: Name): string {
  return name.key.slice(0, name.key.indexOf('\0'));
}

export function namespacePart(name: Name): string {
  return name.key.slice(name.key.indexOf('\0') + 1);
}
