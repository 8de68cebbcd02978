import type { AuthSettings } from './auth-settings.js';
import type { KafkaSettings } from './kafka-settings.js';
import { DEFAULT_KAFKA } from './kafka-settings.js';
import type { NotifySettings } from './notify-settings.js';
import { DEFAULT_PROMOTE } from './lakehouse-settings.js';
import type { CatalogSettings, HistorySettings, PromoteSettings } from './lakehouse-settings.js';
import { DEFAULT_NOTIFY } from './notify-settings.js';
import { DEFAULT_REMOVAL, type RemovalSettings } from './removal-settings.js';
import type { ReviewSettings } from './review-settings.js';
import type { SchemaChangeSettings } from './schema-change-settings.js';
import { DEFAULT_SCHEMA_CHANGES } from './schema-change-settings.js';
import { DEFAULT_SETTINGS, type EngineSettings } from './settings.js';
import type { LogSettings, TraceSettings } from './telemetry-settings.js';
import type { S3Settings, VerifySettings } from './verify-settings.js';
import { DEFAULT_S3, DEFAULT_VERIFY } from './verify-settings.js';

/** What `serve --role` chooses from. */
export const SERVICES = ['ingest', 'detector', 'verifier', 'notifier', 'api'] as const;
export type Service = (typeof SERVICES)[number];

/** The configuration file, validated and with its defaults filled in. */
export interface Settings extends EngineSettings {
  auth: AuthSettings;
  catalogs: readonly CatalogSettings[];
  /** dbt's artifacts name no host. Null derives a namespace from the adapter's type. */
  dbt: { namespace: string | null };
  history: HistorySettings | null;
  kafka: KafkaSettings;
  log: LogSettings;
  notify: NotifySettings;
  promote: PromoteSettings;
  removal: RemovalSettings;
  /** Null unless it is configured. Read it through `reviewInForce`. */
  review: ReviewSettings | null;
  s3: S3Settings;
  schemaChanges: SchemaChangeSettings;
  traces: TraceSettings | null;
  verify: VerifySettings;
}

export const WITHOUT_CONFIGURATION: Settings = {
  ...DEFAULT_SETTINGS,
  auth: { tokens: [] },
  catalogs: [],
  dbt: { namespace: null },
  history: null,
  promote: DEFAULT_PROMOTE,
  kafka: DEFAULT_KAFKA,
  log: { level: 'error' },
  notify: DEFAULT_NOTIFY,
  removal: DEFAULT_REMOVAL,
  review: null,
  s3: DEFAULT_S3,
  schemaChanges: DEFAULT_SCHEMA_CHANGES,
  traces: null,
  verify: DEFAULT_VERIFY,
};
