import type { Confidence } from '@twinlake/contracts';
import { counted, formatCount } from '@twinlake/insight';
import type { Preview, Stray } from '@twinlake/routing';
import { fullName, indent, joinSections } from './layout.js';

/** The totals come last, where a terminal leaves them in view. */
export function previewSections(preview: Preview, minConfidence: Confidence): string[] {
  const { messages, unreached, findings, belowMinConfidence } = preview;
  return joinSections([
    ...messages.map(({ name, address, findingIds, text }) => [
      `To ${name} (${address}): ${counted(findingIds.length, 'finding')}`,
      ...indent(text.trimEnd().split('\n'), 4),
    ]),
    unreached.length > 0 ? ['Reaching nobody', ...indent(unreached.map(strayLine))] : [],
    [
      `${counted(messages.length, 'message')} would be sent. Nothing was.`,
      `Of ${counted(findings, 'finding')}, ${formatCount(unreached.length)} would reach nobody, ` +
        `and notify.minConfidence (${minConfidence}) holds back ${formatCount(belowMinConfidence)}.`,
    ],
  ]);
}

function strayLine({ table, owners, domain }: Stray): string {
  const cause = owners.length === 0 ? 'no owner' : `no contact for ${owners.join(', ')}`;
  return `${fullName(table)}: ${cause}, and no fallback${domain === null ? '' : ` for ${domain}`}`;
}
