import { PERMISSIONS, type Role } from '@twinlake/contracts';

/** What a route asks of its caller. `public` asks for no credentials. */
export type Permission = (typeof PERMISSIONS)[number] | 'public';

const GRANTS: Readonly<Record<Role, readonly Permission[]>> = {
  ingest: ['ingest'],
  viewer: ['read'],
  owner: ['read', 'decide'],
  admin: PERMISSIONS,
};

export function permissionsOf(roles: readonly Role[]): (typeof PERMISSIONS)[number][] {
  return PERMISSIONS.filter((permission) =>
    roles.some((role) => GRANTS[role].includes(permission)),
  );
}
