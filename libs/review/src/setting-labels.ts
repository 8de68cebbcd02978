// A setting has its name in one field and its value in another: Hadoop's XML, a container's `env`.
import { labelOf, type Label } from './secret-names.js';

/** Characters between the two fields. */
const REACH = 500;

const VALUE_FIELD = /^(?:[a-z]*_?(?:value|valor)|val|default)$/i;
const NAME_FIELD =
  /(?:name|key|nome)\\?["']?\s{0,9}(?:[=-]>|[:=>])\s{0,40}\\?["']?([\w.-]{1,200})/gi;
const END_OF_SETTING = /\}|\/>|<\/property>|\n *- |\n\n/;

/** The label of the setting whose value `field`, at `at`, is. Its name may come before or after. */
export function labelOfSetting(text: string, field: string, at: number): Label | null {
  if (!VALUE_FIELD.test(field)) return null;
  const before = namesIn(text.slice(Math.max(0, at - REACH), at)).at(-1);
  const [rest = ''] = text.slice(at, at + REACH).split(END_OF_SETTING, 1);
  const [after] = namesIn(rest);
  return labelOf(before ?? '') || labelOf(after ?? '') ? 'secret' : null;
}

function namesIn(text: string): string[] {
  return Array.from(text.matchAll(NAME_FIELD), ([, name = '']) => name);
}
