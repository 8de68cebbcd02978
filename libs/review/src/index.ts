export { withReviewClaims } from './claims.js';
export { CommandLedger } from './command-ledger.js';
export type { Ledger } from './ledger.js';
export { Reviewer, type Outcome } from './reviewer.js';
