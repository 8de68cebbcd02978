import type { TableRef } from './table.js';
import { DEFAULT_PRICES, type Prices } from './verify-settings.js';

export const PRESETS = ['default', 'ifood'] as const;
export type Preset = (typeof PRESETS)[number];

/** The rules of the `default` preset that hide weak candidates. `false` turns one off. */
export interface RuleSettings {
  /** Hides siblings when this many children of their parent share a column set. */
  template: number | false;
  /** Hides a table that has less than this share of its container's columns. */
  columnShare: number | false;
  /** Hides a table with fewer columns than this, unless it is built from a twin. */
  fewColumns: number | false;
  /** Hides a container that is built from the table and from its own earlier rows. */
  rollingState: boolean;
  /** Hides one of several inputs with the same columns that are loaded into the table. */
  union: boolean;
  /** Hides versions of one model, which overlap on purpose. */
  versions: boolean;
  /** Hides a pair when the code of either table makes new values. */
  newValues: boolean;
  /** Hides a container whose filter leaves out rows that the table has. */
  slices: boolean;
  /** Hides a table to which every run adds all the rows of its source. */
  history: boolean;
  /** Hides a container that joins the table's source, or the table, with others. */
  joins: boolean;
}

/** How the `default` preset guesses at renamed columns where no code tells. */
export interface RenameSettings {
  guess: boolean;
  /** Whether a few unlike names are paired by their places in a table and its only source. */
  byPlace: boolean;
  /** Whether the built-in English and Portuguese words count too. */
  starterSet: boolean;
  /** Groups of words or phrases that mean the same in a column's name. */
  synonyms: readonly (readonly string[])[];
}

/** Copies that are kept on purpose. */
export interface Exception {
  /** Globs on the table's names. */
  tables: readonly string[];
  /** Globs on the keeper's. Null takes any. */
  keepers: readonly string[] | null;
  reason: string;
}

/** All that findings depend on, apart from facts. */
export interface EngineSettings {
  preset: Preset;
  /** Globs on a table's names, by domain. The first domain that matches wins. */
  domains: Readonly<Record<string, readonly string[]>>;
  /** The same for layers. Null looks for the words bronze, silver and gold. */
  layers: Readonly<Record<string, readonly string[]>> | null;
  /** The same by owner, for tables whose own facets name none. Every owner that matches counts. */
  owners: Readonly<Record<string, readonly string[]>>;
  exceptions: readonly Exception[];
  /** Both tables of a pair must be inside. Null leaves that side open. */
  scope: { domains: readonly string[] | null; layers: readonly string[] | null };
  /** Namespaces to read as another one. */
  namespaces: Readonly<Record<string, string>>;
  /** Groups of names that are one table. */
  aliases: readonly (readonly TableRef[])[];
  /** Globs on the names of temporary datasets, besides those that are recognised anyway. */
  temporary: readonly string[];
  rules: RuleSettings;
  renames: RenameSettings;
  prices: Prices;
  /** A job counts as a reader or writer for this long, measured back from the newest run event. */
  readerWindowDays: number;
  /** Runs and superseded claims are forgotten this long after they were last heard of. */
  horizonDays: number;
  /** Ended runs and superseded claims are forgotten sooner, once this many facts have followed. */
  horizonFacts: number;
}

export const DEFAULT_SETTINGS: EngineSettings = {
  preset: 'default',
  domains: {},
  layers: null,
  owners: {},
  exceptions: [],
  scope: { domains: null, layers: null },
  namespaces: {},
  aliases: [],
  temporary: [],
  rules: {
    template: 5,
    columnShare: 0.5,
    fewColumns: 3,
    rollingState: true,
    union: true,
    versions: true,
    newValues: true,
    slices: true,
    history: true,
    joins: true,
  },
  renames: { guess: true, byPlace: true, starterSet: true, synonyms: [] },
  prices: DEFAULT_PRICES,
  readerWindowDays: 90,
  horizonDays: 7,
  horizonFacts: 50_000,
};

export function isScoped({ scope }: EngineSettings): boolean {
  return scope.domains !== null || scope.layers !== null;
}
