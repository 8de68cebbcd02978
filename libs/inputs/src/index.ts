export type { InputItem } from './input-item.js';
export { readInput, type InputOptions } from './read-input.js';
export { savedAt } from './saved-at.js';
export { schemaFieldOf } from './table-events.js';
export { propertyTags } from './property-tags.js';
