export { IngestModule } from './ingest-module.js';
export { LINEAGE_ROUTES } from './lineage-routes.js';
export { EventReader } from './event-reader.js';
