export { openLake } from './open-lake.js';
export { Remover } from './remover.js';
