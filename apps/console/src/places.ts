// The console's addresses. They follow a `#`, so none can be mistaken for a route of the API.
import type { TableRef } from '@twinlake/contracts';
import type { QueueFilter } from '@twinlake/contracts/console';

export type Parameters = Readonly<Record<string, string | number | null | undefined>>;

/** With its `?`, and without the parameters that have no value. */
export function queryOf(parameters: Parameters): string {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
  return given.length === 0 ? '' : `?${new URLSearchParams(given).toString()}`;
}

export function queuePlace(filter: QueueFilter = {}): string {
  return `#/findings${queryOf(filter)}`;
}

export function findingPlace(id: string): string {
  return `#/findings/${encodeURIComponent(id)}`;
}

export function tablePlace({ namespace, name }: TableRef): string {
  return `#/explore/table${queryOf({ namespace, name })}`;
}

export function pairParameters(table: TableRef | null, other: TableRef | null): Parameters {
  const { namespace, name } = table ?? {};
  return { namespace, name, otherNamespace: other?.namespace, otherName: other?.name };
}

export function whyPlace(table: TableRef | null, other: TableRef | null): string {
  return `#/explore/why${queryOf(pairParameters(table, other))}`;
}

export function tableOf(namespace: string | null, name: string | null): TableRef | null {
  return namespace === null || name === null ? null : { namespace, name };
}
