import { Inject, Injectable } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import { EngineGuide } from './engine-guide.js';

const STAGES = ['tables', 'sgb', 'dlp', 'ltp', 'rules', 'findings'] as const;
/** Counting holds up detection, so scrapes may spend one part in this many of the time on it. */
const SHARE = 200;

/** The funnel, from the active detector alone. */
@Injectable()
export class FunnelMetric {
  private readonly gauge: Gauge<'stage'>;
  private restUntil = 0;

  constructor(
    @Inject(Registry) registry: Registry,
    @Inject(EngineGuide) private readonly guide: EngineGuide,
  ) {
    this.gauge = new Gauge({
      name: 'twinlake_funnel',
      help: 'Tables with a schema, the pairs that are left after each stage, and findings',
      labelNames: ['stage'],
      registers: [registry],
      collect: () => this.count().catch(() => undefined),
    });
  }

  private async count(): Promise<void> {
    if (this.guide.answers && performance.now() < this.restUntil) return;
    await this.guide.betweenBatches();
    this.gauge.reset();
    const start = performance.now();
    const { funnel } = await this.guide.ask('survey');
    this.restUntil = start + (performance.now() - start) * SHARE;
    for (const stage of STAGES) this.gauge.set({ stage }, funnel[stage] ?? NaN);
  }
}
