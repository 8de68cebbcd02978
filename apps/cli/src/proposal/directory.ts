import { keyOf, type TableRef, type TableView } from '@twinlake/contracts';
import type { Engine } from '@twinlake/engine';

/** The engine's live datasets at one moment, under every spelling that facts have used. */
export class Directory {
  readonly tables: readonly TableView[];
  private readonly byKey = new Map<string, TableView>();

  constructor(engine: Engine) {
    this.tables = [...engine.tables()];
    for (const table of this.tables) {
      for (const ref of [table, ...table.aliases]) this.byKey.set(keyOf(ref), table);
    }
  }

  find(ref: TableRef): TableView | undefined {
    return this.byKey.get(keyOf(ref));
  }

  /** What a table of a later directory was in this one. */
  earlier(table: TableView): TableView | undefined {
    return [table, ...table.aliases].map((ref) => this.find(ref)).find(Boolean);
  }
}
