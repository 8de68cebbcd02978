export { ConfigError } from './config-error.js';
export { loadSettings } from './load-settings.js';
export { catalogOf } from './catalogs-schema.js';
