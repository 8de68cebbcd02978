import { DEFAULT_SETTINGS } from '@twinlake/contracts';
import { pairColumns } from '../renames/pair-columns.js';
import type { Columns } from '../renames/pair-columns.js';
import { Vocabulary } from '../renames/vocabulary.js';

/** `name:type`, parted by commas. */
export function columns(list: string): Columns {
  const parts = list.split(',').map((column) => column.split(':'));
  return { names: parts.map(([name]) => name), types: parts.map(([, type = '']) => type) };
}

/** The partner of each of our columns, with the kind of guess. */
export function paired(ours: string, theirs: string, settings = {}): string | null {
  const vocabulary = new Vocabulary({ ...DEFAULT_SETTINGS.renames, ...settings });
  const pairs = pairColumns(columns(ours), columns(theirs), vocabulary);
  const { names } = columns(theirs);
  return pairs && pairs.places.map((place, at) => `${names[place]} ${pairs.guesses[at]}`).join();
}
