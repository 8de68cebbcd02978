import { COUNTED_PAIRS, type Funnel, type Preset } from '@twinlake/contracts';
import { formatCount } from './quantities.js';

const STAGE_TEXTS = {
  default: {
    dlp: 'the two are not in different layers',
    ltp: 'one is upstream of the other, or they share a parent',
    rules: 'no rule hides the pair as a weak candidate',
  },
  ifood: {
    dlp: 'the two are not in different domains or layers',
    ltp: 'one is upstream of the other',
    rules: 'neither table is empty',
  },
} satisfies Record<Preset, unknown>;

export const UNCOUNTED = `Pairs are not counted once lineage relates more than ${formatCount(COUNTED_PAIRS)}. The findings are complete.`;

export function funnelSteps(
  funnel: Funnel,
  preset: Preset,
  isScoped: boolean,
): { stage: string; count: number | null; text: string }[] {
  const texts = STAGE_TEXTS[preset];
  const inScope = isScoped ? ', and both are in scope' : '';
  return [
    { stage: 'Schemas (SGB)', count: funnel.sgb, text: "one table's columns are all in the other" },
    { stage: 'Layers (DLP)', count: funnel.dlp, text: texts.dlp + inScope },
    { stage: 'Lineage (LTP)', count: funnel.ltp, text: texts.ltp },
    { stage: 'Rules', count: funnel.rules, text: texts.rules },
    { stage: 'Findings', count: funnel.findings, text: 'one for each redundant table' },
  ];
}
