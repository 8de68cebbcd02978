export type { RunningServer } from './run-services.js';
export { StartError } from './start-error.js';
export { startServer, type ServerOptions } from './start-server.js';
export type { BatchOptions } from './batch/batch.js';
export { detectOnce } from './batch/detect.js';
export { notifyOnce } from './batch/notify.js';
export { exportState, importState, migrateOnce, type Keeping } from './keeping.js';
