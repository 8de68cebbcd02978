import { SQL_LIMITS } from '../../../libs/sql/src/limits.js';

/** In megabytes, for the whole process. */
export interface MemoryCaps {
  heap: number;
  /** All that it has touched. */
  resident: number;
  /** All that it has allocated, touched or not. Linux enforces this one. */
  allocated: number;
}

/** For one case. */
export interface Deadlines {
  /** Processor time, so that a busy machine fails no case. */
  cpuMillis: number;
  /** For a case that waits for ever. */
  wallMillis: number;
}

export const MEMORY_CAPS: MemoryCaps = { heap: 256, resident: 768, allocated: 1536 };
export const DEADLINES: Deadlines = { cpuMillis: 5000, wallMillis: 90_000 };

/** The SQL reader gives its parser's thread up to two attempts, and then gives it up. */
export const SQL_PARSER_MILLIS =
  2 * (SQL_LIMITS.millis + SQL_LIMITS.characters / SQL_LIMITS.charactersPerMilli);
