export { PromoteError } from './promote-error.js';
export { promote, type Job, type Outcome } from './promote.js';
export { openSpark, type Spark } from './spark/open-spark.js';
