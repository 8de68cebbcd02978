// What the console's routes answer. It is apart from the index so that no command pays to load it.
export * from './case.js';
export * from './graph.js';
export * from './lake.js';
export * from './list-page.js';
export * from './operations.js';
export * from './overview.js';
export * from './queue.js';
export * from './session.js';
