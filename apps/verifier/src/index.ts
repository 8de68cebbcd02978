export { crawlChores } from './crawl-chores.js';
export { RemovalService } from './removal-service.js';
export { VerifierModule } from './verifier-module.js';
export { Verifier } from './verifier.js';
