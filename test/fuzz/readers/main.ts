import { serveCases } from '../sandbox/serve-cases.js';
import { readConfiguration } from './configuration.js';
import { readDbt, readEvents, readScript } from './events.js';
import { readTable } from './table.js';

serveCases({
  events: readEvents,
  dbt: readDbt,
  sql: readScript,
  table: readTable,
  configuration: readConfiguration,
});
