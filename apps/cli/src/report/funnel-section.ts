import { isScoped, type EngineSettings, type Funnel } from '@twinlake/contracts';
import { counted, formatCount, funnelSteps, UNCOUNTED } from '@twinlake/insight';
import { indent } from './layout.js';

export function funnelSection(funnel: Funnel, settings: EngineSettings): string[] {
  const rows = funnelSteps(funnel, settings.preset, isScoped(settings)).map((step) => ({
    ...step,
    count: step.count === null ? 'not counted' : formatCount(step.count),
  }));
  const width = Math.max(...rows.map(({ count }) => count.length));
  return [
    `Funnel: pairs left among ${counted(funnel.tables, 'stored table')} with a schema (preset ${settings.preset})`,
    ...indent(
      rows.map(({ stage, count, text }) => `${stage.padEnd(15)}${count.padStart(width)}  ${text}`),
    ),
    ...indent(funnel.ltp === null ? [UNCOUNTED] : []),
  ];
}
