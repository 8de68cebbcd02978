export { Engine } from './engine.js';
export { pairColumns } from './renames/pair-columns.js';
export { Vocabulary } from './renames/vocabulary.js';
export { ColumnSetIndex } from './schemas/column-set-index.js';
export type { Steps } from './steps.js';
