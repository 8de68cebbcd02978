export { ApiModule } from './api-module.js';
export { DeadLetters } from './console/dead-letters.js';
