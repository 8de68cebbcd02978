// Time is linear: what a search has read is masked, remembered as plain, or of bounded length.
import { MASK, type Span } from './labelled-value.js';
import { matchAt } from './scanning.js';
import { labelOf } from './secret-names.js';
import { Expressions, stringOf } from './secrets-in-code.js';
import { bareValueOf, blockOf, elementOf } from './secrets-in-config.js';
import { labelOfSetting } from './setting-labels.js';

const NAME = /(?:[a-z]{1,20} (?=key\b))?(?:[\w.\u00c0-\u024f]|-(?!>))+/gi;
/** A masked value may have run into the next label, so its last characters are searched too. */
const READ_AGAIN = 200;

/** Masks the value of each name that labels a secret. */
export function maskLabelledSecrets(text: string): string {
  const names = new RegExp(NAME);
  const expressions = new Expressions(text);
  let result = '';
  let copied = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [name] = match;
    const label = labelOf(name) ?? labelOfSetting(text, name, match.index);
    if (!label || namesSetting(text, name, names.lastIndex)) continue;
    const found = { name, label, start: match.index, end: names.lastIndex };
    const value =
      elementOf(text, found) ??
      blockOf(text, found) ??
      longer(expressions.valueOf(found) ?? stringOf(text, found), bareValueOf(text, found));
    if (!value || value.to <= Math.max(value.from, copied)) continue;
    if (value.from > copied) result += text.slice(copied, value.from) + MASK;
    copied = value.to;
    names.lastIndex = Math.max(found.end, value.to - READ_AGAIN);
  }
  return result + text.slice(copied);
}

const TO_SETTING_NAME = /=["'](?<name>[\w.-]{1,200})["']>/y;

/** In `<entry key="password">`, the label is the attribute's value. */
function namesSetting(text: string, name: string, end: number): boolean {
  const setting = matchAt(TO_SETTING_NAME, text, end)?.groups?.name;
  return name.endsWith(' key') && labelOf(setting ?? '') !== null;
}

function longer(one: Span | null, other: Span | null): Span | null {
  return one && other && other.to > one.to ? { from: one.from, to: other.to } : (one ?? other);
}
