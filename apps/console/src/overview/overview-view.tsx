import type { Results } from '@twinlake/contracts';
import type { Overview, Survey } from '@twinlake/contracts/console';
import { BreakdownCard, CoverageCard, FunnelCard, SavingTiles } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { Sources } from '../operate/connect-view.js';
import { Loaded } from '../parts/loaded.js';
import { PageHead } from '../parts/page-head.js';
import { queuePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { ResultTiles } from './result-tiles.js';
import { TrendCard } from './trend-card.js';

const isBare = ({ coverage }: Survey): boolean => coverage.datasets === 0;

export function OverviewView(): ReactNode {
  const overview = useAnswer<Overview>('overview');
  const results = useAnswer<Results>('results');
  const survey = useAnswer<Survey>('lake', {}, { isUnsettled: isBare });
  if (survey.data && isBare(survey.data)) {
    return (
      <>
        <PageHead title="Connect a source">
          <p className="quiet">No table is known yet. This page changes when the first one is.</p>
        </PageHead>
        <Sources />
      </>
    );
  }
  return (
    <>
      <PageHead title="Overview" />
      <Loaded answer={overview} what="the overview">
        {(totals) => (
          <>
            <div className="tiles four">
              <SavingTiles totals={totals} link={(confidence) => queuePlace({ confidence })} />
              <Loaded answer={results} what="the results">
                {(answer) => <ResultTiles results={answer} />}
              </Loaded>
            </div>
            <TrendCard trend={totals.trend} />
            <div className="halves">
              <BreakdownCard
                by="domain"
                breakdown={totals.byDomain}
                currency={totals.currency}
                link={(domain) => queuePlace({ domain })}
              />
              <BreakdownCard
                by="owner"
                breakdown={totals.byOwner}
                currency={totals.currency}
                link={(owner) => queuePlace({ owner })}
              />
            </div>
            <Loaded answer={survey} what="the funnel and the coverage">
              {(answer) => (
                <div className="halves">
                  <FunnelCard survey={answer} />
                  <CoverageCard coverage={answer.coverage} />
                </div>
              )}
            </Loaded>
          </>
        )}
      </Loaded>
    </>
  );
}
