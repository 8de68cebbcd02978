/** Guarded removal is on if there is a way to execute it. */
export interface RemovalSettings {
  /** A user who may rename and drop tables at `verify.trino.url`. It is not the verifier's. */
  trino: { user: string; password: string | null } | null;
  /** Local folders under which tables may be moved and deleted. */
  folders: readonly string[];
  quarantineMillis: number;
  /** Lower-cased keys of tags that forbid removal, whatever their value. */
  protectedTags: readonly string[];
}

export const DEFAULT_REMOVAL: RemovalSettings = {
  trino: null,
  folders: [],
  quarantineMillis: 14 * 86_400_000,
  protectedTags: ['protected', 'legal_hold', 'do_not_delete'],
};

export function executesRemovals({ trino, folders }: RemovalSettings): boolean {
  return trino !== null || folders.length > 0;
}

/** Whether a tag's key, in lower case, says that rows are deleted with age. */
export function speaksOfExpiry(key: string): boolean {
  return /(^|[^a-z])(ttl|retention|expir)/.test(key);
}
