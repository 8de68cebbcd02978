import { LIMITS } from '@twinlake/contracts';
import type { Claim, Stamp, TableRef } from '@twinlake/contracts';
import type { EntryWriter } from './entry-writer.js';
import { compareStamps, Phase } from './entry.js';
import type { Entry, Statement } from './entry.js';
import type { Name } from './name.js';
import { codeOf, edits } from './run-code.js';
import type { Mention, Run } from './run.js';

const UNKNOWN_SIZE: Claim = { kind: 'size', rows: null, bytes: null };

/**
 * Writes what a run did. It read each input when it first named it, and changed each output when
 * it ended, so a table that was dropped while a job read it stays dropped. A streaming run has no
 * end, and does both whenever it last named them.
 */
export function writeRun(run: Run, writer: EntryWriter): void {
  const reads = new Reads(run, writer);
  for (const output of run.outputs.values()) {
    const { table } = output;
    const stamp = run.streaming || compareStamps(output.last, run.end) > 0 ? output.last : run.end;
    writer.declare(table, output.claims.values(), stamp);
    if (run.streaming) writer.state(table, { kind: 'seen' }, output.first);
    if (run.owners) {
      writer.state(table, { kind: 'owners', origin: 'job', owners: run.owners }, stamp);
    }
    if (run.executed && output.effect !== 'metadata') {
      writeSize(output, stamp, writer);
      const replaced = output.effect === 'replace';
      const [seconds, edited] = [shareOf(run), edits(run, output)];
      writer.state(table, { kind: 'ran', job: run.job, seconds, replaced, edited }, stamp);
    }

    const sources = reads.feeding(output);
    // A run that names no source says nothing about lineage.
    if (sources.length > 0 || output.sources) {
      const code = codeOf(run, output, (source) => reads.of(source, output.first));
      writer.state(table, { kind: 'write', job: run.job, sources, code }, stamp);
    }
  }
}

/** The seconds that a run spent on each output. Unknown if its start was not seen, or it has no end. */
function shareOf({ start, end, streaming, outputs }: Run): number | null {
  return streaming || end.at <= start.at ? null : (end.at - start.at) / 1e6 / outputs.size;
}

function writeSize(output: Mention, end: Stamp, writer: EntryWriter): void {
  const { table, effect, rows, bytes } = output;
  if (output.claims.has('size')) return;
  if (effect === 'replace' && (rows !== null || bytes !== null)) {
    writer.state(table, { kind: 'size', rows, bytes }, end);
  } else if (effect === 'replace') {
    // From the start only: Spark wraps the run that counts the rows in one that does not.
    writer.state(table, UNKNOWN_SIZE, output.first, Phase.input);
    writer.state(table, { kind: 'filled' }, end);
  } else {
    writer.state(table, UNKNOWN_SIZE, end, Phase.input);
  }
}

/** A run's reads, and which of them feed an output. */
class Reads {
  private readonly byName = new Map<Name, Entry>();
  private readonly inputs: readonly Entry[];
  private readonly read: Statement;

  constructor(
    private readonly run: Run,
    private readonly writer: EntryWriter,
  ) {
    this.read = { kind: 'read', job: run.job };
    const inputs: Entry[] = [];
    for (const [name, input] of run.inputs) {
      const stamp = run.streaming ? input.last : input.first;
      if (run.streaming) writer.state(input.table, this.read, input.first, Phase.input);
      writer.observe(input.table, input.claims.values(), stamp);
      const entry = writer.state(input.table, this.read, stamp, Phase.input);
      inputs.push(entry);
      this.byName.set(name, entry);
      for (const claim of input.claims.values()) {
        if (claim.kind === 'alias') this.byName.set(writer.names.of(claim.alias), entry);
      }
    }
    this.inputs = inputs.slice();
  }

  /** Stated sources, else column lineage, else every input: the last may invent edges. */
  feeding(output: Mention): readonly Entry[] {
    const resolve = (table: TableRef): Entry => this.of(table, output.first);
    if (output.sources) return output.sources.map(resolve);

    const named = output.columnSources?.map(resolve) ?? [];
    const outputs = this.run.outputs.size;
    // With one output there is nothing to tell apart, and column lineage often misses an input.
    if (outputs > 1 && named.some((read) => this.run.inputs.has(read.name))) return named;
    if (this.inputs.length * outputs > LIMITS.edges) return named;
    return named.length > 0 ? this.inputs.concat(named) : this.inputs;
  }

  of(table: TableRef, stamp: Stamp): Entry {
    const name = this.writer.names.of(table);
    const entry = this.byName.get(name) ?? this.writer.state(table, this.read, stamp, Phase.input);
    this.byName.set(name, entry);
    return entry;
  }
}
