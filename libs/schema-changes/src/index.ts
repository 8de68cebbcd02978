export { locationOf } from './metastore/location.js';
export { hiveTable } from './metastore/table-event.js';
export { ThriftTable } from './metastore/thrift-table.js';
export type { ReadOptions } from './notice.js';
export { readAnyEvent, toOpenLineage, type Conversion } from './read-any-event.js';
