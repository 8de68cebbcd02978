import { compareText, type Confidence } from '@twinlake/contracts';
import type { Breakdown, FindingSummary, Tally, Totals } from '@twinlake/contracts/console';
import { valuesOf } from './summary.js';

const SHOWN = 8;

export function totalsOf(findings: readonly FindingSummary[]): Totals {
  const at = (confidence: Confidence): Tally =>
    findings.filter((finding) => finding.confidence === confidence).reduce(add, nothing());
  return {
    currency: findings.find(({ saving }) => saving)?.saving?.currency ?? null,
    open: findings.reduce(add, nothing()),
    byConfidence: { suspected: at('suspected'), likely: at('likely'), verified: at('verified') },
    byDomain: breakdown(findings, 'domain'),
    byOwner: breakdown(findings, 'owner'),
  };
}

function breakdown(findings: readonly FindingSummary[], facet: 'domain' | 'owner'): Breakdown {
  const tallies = new Map<string, Tally>();
  for (const finding of findings) {
    for (const name of valuesOf(finding, facet)) {
      tallies.set(name, add(tallies.get(name) ?? nothing(), finding));
    }
  }
  const all = Array.from(tallies, ([name, tally]) => ({ name, ...tally })).sort(
    (a, b) => b.monthly - a.monthly || b.findings - a.findings || compareText(a.name, b.name),
  );
  return { count: all.length, top: all.slice(0, SHOWN) };
}

function nothing(): Tally {
  return { findings: 0, bytes: 0, monthly: 0, unpriced: 0 };
}

function add(tally: Tally, { bytes, saving }: FindingSummary): Tally {
  tally.findings += 1;
  tally.bytes += bytes ?? 0;
  tally.monthly += saving?.monthly ?? 0;
  if (!saving) tally.unpriced += 1;
  return tally;
}
