import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { parseTraceParent, setGlobalErrorHandler } from '@opentelemetry/core';
import { resourceFromAttributes } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
  type SpanProcessor,
} from '@opentelemetry/sdk-trace';
import type { Settings, TraceSettings } from '@twinlake/contracts';
import { logFault, logLine } from '../log.js';
import type { Trail } from './trail.js';

const EXPORT_MILLIS = 3000;
const QUIET_MILLIS = 60_000;

/** OpenTelemetry gives the ids even where only the log has them. */
export async function openTrail(
  { log, traces }: Pick<Settings, 'log' | 'traces'>,
  roles: readonly string[],
): Promise<Trail> {
  const name = roles.length === 1 ? `twinlake-${roles.join()}` : 'twinlake';
  const provider = new TracerProvider({
    resource: resourceFromAttributes({ 'service.name': name }),
    sampler: new ParentBasedSampler({ root: new TraceIdRatioBasedSampler(traces?.sample ?? 0) }),
    spanProcessors: traces ? [await exporting(traces)] : [],
  });
  const tracer = provider.getTracer('twinlake');
  return {
    begin(step, parent, at = Date.now()) {
      const remote = parent ? parseTraceParent(parent) : null;
      const context = remote
        ? trace.setSpanContext(ROOT_CONTEXT, { ...remote, isRemote: true })
        : ROOT_CONTEXT;
      const span = tracer.startSpan(step, { startTime: new Date(at) }, context);
      const { traceId, spanId, traceFlags } = span.spanContext();
      return {
        trace: `00-${traceId}-${spanId}-0${traceFlags & 1}`,
        end(fields) {
          span.setAttributes(fields).end();
          if (log.level === 'error') return;
          logLine('info', step, { trace_id: traceId, span_id: spanId, ...fields });
        },
      };
    },
    async close() {
      const patience = sleep(EXPORT_MILLIS, undefined, { ref: false });
      await Promise.race([provider.shutdown().catch(() => undefined), patience]);
    },
  };
}

/** While the collector is away, spans are dropped and no work waits. */
async function exporting({ url, headers }: TraceSettings): Promise<SpanProcessor> {
  const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-http');
  let quietUntil = 0;
  setGlobalErrorHandler((fault) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + QUIET_MILLIS;
    logFault('Traces could not be sent, and were dropped', fault);
  });
  const exporter = new OTLPTraceExporter({ url, headers, timeoutMillis: EXPORT_MILLIS });
  return new BatchSpanProcessor({ exporter });
}
