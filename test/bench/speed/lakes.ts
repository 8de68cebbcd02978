import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import type { Fact } from '@twinlake/contracts';
import { benchmarkEvents } from '@twinlake/lake-generator';
import { readEvent } from '@twinlake/openlineage';
import type { Bench } from './target.js';

interface Ref {
  namespace: string;
  name: string;
}

/** An event of the benchmark lake. */
export interface Write {
  job: Ref;
  inputs: Ref[];
  outputs: [
    Ref & {
      facets: { schema: { fields: { name: string; type: string }[] } };
      outputFacets: { outputStatistics: { rowCount: number } };
    },
  ];
}

export function sized({ scale }: Bench, tables: number): number {
  return Math.round(tables * scale);
}

/** The benchmark lake as JSON Lines. A run writes each size once. */
export async function lakeFile({ folder }: Bench, tables: number): Promise<string> {
  const file = join(folder, `${tables}.jsonl`);
  function* lines() {
    for (const event of benchmarkEvents(tables)) yield `${JSON.stringify(event)}\n`;
  }
  if (!existsSync(file)) await pipeline(lines, createWriteStream(file, { highWaterMark: 2 ** 22 }));
  return file;
}

export async function* writesIn(file: string): AsyncIterable<Write> {
  for await (const line of createInterface(createReadStream(file))) yield JSON.parse(line);
}

export function factsOf(event: unknown): Fact[] {
  const reading = readEvent(event, Date.now());
  if (!reading.ok) throw new Error(reading.reason);
  return reading.facts;
}

export function columnsOf({ outputs }: Write): string[] {
  return outputs[0].facets.schema.fields.map(({ name }) => name);
}
