/** What every part of one run is given. */
export interface Bench {
  /** For files that parts share. It is removed after the run. */
  folder: string;
  /** Multiplies the size of every lake. The targets are set for 1. */
  scale: number;
}

export interface Target {
  work: string;
  figure: string;
  goal: string;
  isMet: boolean;
}

export function atMost(work: string, value: number, limit: number, unit = 'times'): Target {
  return {
    work,
    figure: `${shown(value)} ${unit}`,
    goal: `at most ${limit}`,
    isMet: value <= limit,
  };
}

export function atLeast(work: string, value: number, limit: number, unit = 'times'): Target {
  const goal = `at least ${shown(limit)}`;
  return { work, figure: `${shown(value)} ${unit}`, goal, isMet: value >= limit };
}

export function lineOf({ work, figure, goal, isMet }: Target): string {
  return `${isMet ? 'met   ' : 'MISSED'} ${work}: ${figure} (${goal})`;
}

export function shown(value: number): string {
  return value < 1000
    ? String(Number(value.toPrecision(3)))
    : Math.round(value).toLocaleString('en');
}

/** By nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

export function printMillis(rows: Record<string, readonly number[]>): void {
  const line = (name: string, cells: string[]) =>
    console.log(`  ${name.padEnd(36)}${cells.map((cell) => cell.padStart(10)).join('')}`);
  line('ms', ['median', 'p95', 'p99', 'highest', 'timed']);
  for (const [name, times] of Object.entries(rows)) {
    line(
      name,
      [...[50, 95, 99, 100].map((rank) => percentile(times, rank)), times.length].map(shown),
    );
  }
}
