/** From the least to the most trusted. */
export const ROLES = ['ingest', 'viewer', 'owner', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const PERMISSIONS = ['read', 'ingest', 'decide', 'operate'] as const;

export interface TokenSettings {
  token: string;
  role: Role;
  /** Who the audit log says that its holder is. */
  name?: string;
  /** For the role `owner`: the owners for whom it may decide. Without this, for any. */
  owners?: readonly string[];
}

export interface OidcSettings {
  issuer: string;
  clientId: string;
  /** Null for a public client, which PKCE alone protects. */
  clientSecret: string | null;
  scopes: readonly string[];
  /** A claim's name, or a path such as `realm_access.roles`. */
  groupsClaim: string;
  /** The groups that have each role. `*` is everyone whom the provider signs in. */
  roles: Readonly<Record<Role, readonly string[]>>;
  /** By group: further owners for whom its members may decide. */
  owners: Readonly<Record<string, readonly string[]>>;
  /** With this, the provider's JWT access tokens for that audience are bearer tokens too. */
  audience: string | null;
}

export interface AuthSettings {
  tokens: readonly TokenSettings[];
  oidc?: OidcSettings;
  /** The address at which browsers reach the console, with no slash at its end. */
  url?: string;
  sessionMillis?: number;
}

export const DEFAULT_SESSION_MILLIS = 12 * 3_600_000;

/** Without any, the server is for local callers alone. */
export function hasCredentials({ tokens, oidc }: AuthSettings): boolean {
  return tokens.length > 0 || oidc !== undefined;
}
