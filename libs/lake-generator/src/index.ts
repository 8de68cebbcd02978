export { benchmarkEvents, benchmarkLake } from './benchmark-lake.js';
export { demoLake } from './demo-lake.js';
export { HARD_SHAPES, type HardShape } from './hard-shapes.js';
export { oneSchemaLake, SHAPES } from './one-schema-lake.js';
