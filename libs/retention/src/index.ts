export { DEFAULT_ASSUMPTIONS, type Assumptions } from './assumptions.js';
export type { Drop, Plan, Stay } from './plan.js';
export { planRetention } from './plan-retention.js';
