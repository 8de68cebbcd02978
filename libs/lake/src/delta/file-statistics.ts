import { LosslessNumber } from 'lossless-json';
import { parseExactJson } from '../exact-json.js';
import type { AddFile } from './actions.js';

/** What the log says of one data file. A path is made of physical names. */
export class FileStatistics {
  private readonly stated: unknown;

  /** Statistics are optional, so those that cannot be parsed count as none. */
  constructor({ stats, stats_parsed: parsed }: AddFile) {
    try {
      this.stated = stats ? parseExactJson(stats) : parsed;
    } catch {
      this.stated = undefined;
    }
  }

  /** Deleted ones included. */
  get rows(): number | undefined {
    return countOf(this.at(['numRecords']));
  }

  get tight(): boolean {
    return (this.at(['tightBounds']) ?? true) === true;
  }

  /** The top-level columns of which it says anything. */
  get columns(): Set<string> {
    const parts = ['nullCount', 'minValues', 'maxValues'].map((part) => this.at([part]));
    return new Set(parts.flatMap((part) => Object.keys(part ?? {})));
  }

  nulls(path: readonly string[]): number | undefined {
    return countOf(this.at(['nullCount', ...path]));
  }

  minimum(path: readonly string[]): unknown {
    return this.at(['minValues', ...path]);
  }

  maximum(path: readonly string[]): unknown {
    return this.at(['maxValues', ...path]);
  }

  private at(path: readonly string[]): unknown {
    let node = this.stated;
    for (const name of path) {
      if (typeof node !== 'object' || node === null || !Object.hasOwn(node, name)) return undefined;
      node = (node as Record<string, unknown>)[name];
    }
    return node;
  }
}

/** The digits of a number from JSON or from a checkpoint. */
export function digitsOf(stated: unknown): string | undefined {
  const isNumber =
    stated instanceof LosslessNumber || typeof stated === 'number' || typeof stated === 'bigint';
  return isNumber ? stated.toString() : undefined;
}

function countOf(stated: unknown): number | undefined {
  const count = Number(digitsOf(stated));
  return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}
