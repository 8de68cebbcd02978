import { until } from '../infra/until.js';

const PATIENCE_MILLIS = 420_000;

/** `until`, for a wait that may have to outlast several other faults in a row. */
export const outwait: typeof until = (awaited, ask) => until(awaited, ask, PATIENCE_MILLIS);
