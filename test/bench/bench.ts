// The method is described in docs/performance.md.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { serversNeeds } from '../infra/servers.js';
import { whatIsMissing } from '../infra/unavailable.js';
import { benchKafka } from './kafka-latency.js';
import { benchRoutes } from './routes.js';
import { benchScan } from './scan.js';

function wholeNumber(option: string, value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  console.error(`${option} takes a whole number above zero`);
  process.exit(2);
}

const { values } = parseArgs({
  options: {
    tables: { type: 'string', default: '15000' },
    repeats: { type: 'string', default: '5' },
    rate: { type: 'string', default: '500' },
    seconds: { type: 'string', default: '30' },
    'route-tables': { type: 'string', default: '100000' },
    'only-routes': { type: 'boolean', default: false },
    'only-kafka': { type: 'boolean', default: false },
  },
});
const tables = wholeNumber('--tables', values.tables);
const repeats = wholeNumber('--repeats', values.repeats);
const rate = wholeNumber('--rate', values.rate);
const seconds = wholeNumber('--seconds', values.seconds);
const routeTables = wholeNumber('--route-tables', values['route-tables']);
const { 'only-kafka': onlyKafka, 'only-routes': onlyRoutes } = values;

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
const missed = onlyKafka || onlyRoutes ? [] : benchScan(tables, repeats);

const missing = await whatIsMissing(...serversNeeds());
if (missing !== null && (onlyKafka || process.env.CI === 'true')) missed.push(missing);
else if (missing !== null) console.log(`\nSkipped what needs Kafka: ${missing}`);
else if (!onlyRoutes) missed.push(...(await benchKafka({ tables, rate, seconds })));
if (!onlyKafka) missed.push(...(await benchRoutes(routeTables, missing === null)));

console.log(missed.length > 0 ? `\nFAILED: ${missed.join('; ')}` : '\nAll measured targets met');
process.exitCode = missed.length > 0 ? 1 : 0;
