import { isLocation, isQuarantine, partsOf, qualified, tagOf } from '@twinlake/contracts';
import type { Finding, Removal, TableRef } from '@twinlake/contracts';

const BY_HAND =
  "Its name cannot be quoted safely. Rename it with your catalog's tools, and drop it later.";
const BREAKS_LINES = /[\p{Cc}\p{Zl}\p{Zp}]/u;

type Pair = Pick<Finding, 'table' | 'keeper'>;

/**
 * The rename, and the drop as a comment. A table is shown by its location only if it has no other
 * name. The new name is this removal's alone: `mv` would put the table inside a folder that exists,
 * and the drop would take both.
 */
export function statementsFor(pair: Pair, removal: Pick<Removal, 'id'>): string {
  const { table } = pair;
  const suffix = isSetAside(table) ? '' : `_${tagOf(removal, 0)}`;
  const isPlain = !BREAKS_LINES.test(table.namespace + table.name);
  if (isLocation(table)) return (isPlain ? commandsFor(table, suffix) : null) ?? `# ${BY_HAND}`;
  return (isPlain ? sqlFor(pair, suffix) : null) ?? `-- ${BY_HAND}`;
}

/** The rename has been made. A table that only lies in a quarantined folder has yet to get its own. */
export function isSetAside(table: TableRef): boolean {
  const last = table.name.split(/[./]/).findLast(Boolean) ?? '';
  return isQuarantine({ ...table, name: last });
}

/** The name does not say in which catalog it is meant, and in another it may be the keeper's. */
function sqlFor({ table, keeper }: Pair, suffix: string): string | null {
  const parts = partsOf(table.name);
  if (!parts) return null;
  const aside = qualified(parts.with(-1, `${parts.at(-1) ?? ''}${suffix}`));
  const isNamesake = tailOf(parts) === tailOf(partsOf(keeper.name) ?? []);
  return [
    `-- Run this in ${table.namespace}`,
    ...(isNamesake ? ['-- Take care: the keeper has the same name in another catalog.'] : []),
    ...(suffix ? [`ALTER TABLE ${qualified(parts)} RENAME TO ${aside};`] : []),
    '-- After the wait:',
    `-- DROP TABLE ${aside};`,
  ].join('\n');
}

function tailOf(parts: readonly string[]): string {
  return qualified(parts.slice(-2)).toLowerCase();
}

/** Hadoop expands patterns itself, whatever the shell's quotes. */
function commandsFor({ namespace, name }: TableRef, suffix: string): string | null {
  const steps = name.split('/').filter(Boolean);
  const isLocal = /^file/i.test(namespace);
  if (steps.length === 0 || (!isLocal && /[*?[{\\]/.test(name))) return null;
  const from = [isLocal ? '' : namespace.replace(/\/+$/, ''), ...steps].join('/');
  const [move, remove] = isLocal ? ['mv --', 'rm -r --'] : ['hadoop fs -mv', 'hadoop fs -rm -r'];
  const aside = shellWord(from + suffix);
  return [
    ...(suffix ? [`${move} ${shellWord(from)} ${aside}`] : []),
    '# After the wait:',
    `# ${remove} ${aside}`,
  ].join('\n');
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
