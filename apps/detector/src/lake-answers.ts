import type { Settings } from '@twinlake/contracts';
import type { LakeAnswers, Survey } from '@twinlake/contracts/console';
import type { Engine } from '@twinlake/engine';
import { summaryOf, surveyOf } from '@twinlake/insight';

/** A survey reads the whole lake, so it may take only one part in this many of the detector's time. */
const SURVEY_SHARE = 20;

export function answersOf(engine: Engine, settings: Settings): LakeAnswers {
  const { explorer } = engine;
  return {
    survey: surveyor(engine, settings),
    tables: (words, offset, limit) => explorer.tables(words, offset, limit),
    table: (ref) => explorer.table(ref),
    neighbourhood: (ref, depth) => explorer.neighbourhood(ref, depth),
    comparison: (pair, twins) => explorer.comparison(pair, twins),
    explanation: (a, b) => explorer.explanation(a, b),
    exceptions(offset, limit) {
      const all = engine.decided();
      return { total: all.length, findings: all.slice(offset, offset + limit).map(summaryOf) };
    },
    checkRequest: (table, keeper) =>
      explorer.has(table) && explorer.has(keeper) ? engine.requestFor(table, keeper) : null,
  };
}

function surveyor(engine: Engine, settings: Settings): () => Survey {
  let last: { survey: Survey; revision: number; restUntil: number } | undefined;
  return () => {
    const { revision } = engine.explorer;
    const start = performance.now();
    if (last && (last.revision === revision || start < last.restUntil)) return last.survey;
    const survey = surveyOf(engine, settings);
    last = { survey, revision, restUntil: start + (performance.now() - start) * SURVEY_SHARE };
    return survey;
  };
}
