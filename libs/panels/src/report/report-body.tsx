import type { Finding } from '@twinlake/contracts';
import type { Comparison, Survey } from '@twinlake/contracts/console';
import { counted, formatCount, summaryOf, totalsOf } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Badge } from '../badges.js';
import { BreakdownCard } from '../breakdown-card.js';
import { Card, Note } from '../card.js';
import { CoverageCard } from '../coverage-card.js';
import { ownersText } from '../facts.js';
import { FunnelCard } from '../funnel-card.js';
import { ArrowHead } from '../graph-parts.js';
import { Logo } from '../logo.js';
import { Name } from '../name.js';
import { SavingTiles } from '../saving-tiles.js';
import { Time } from '../time.js';
import { FindingEntry } from './finding-entry.js';

export interface Scan {
  survey: Survey;
  /** Best first. */
  findings: readonly Finding[];
  /** Those that the configuration or a review hides. */
  hidden: readonly Finding[];
  /** How much input could not be read. */
  rejected: number;
  compare(finding: Finding): Comparison | null;
}

/** They keep the file small enough to send by e-mail. */
const MOST = { detailed: 300, listed: 10_000 };

export function ReportBody({ scan }: { scan: Scan }): ReactNode {
  const { survey, findings, hidden, rejected } = scan;
  const totals = totalsOf(findings.map(summaryOf));
  const detailed = new Set(findings.slice(0, MOST.detailed));
  return (
    <main className="page">
      <ArrowHead />
      <header className="page-head">
        <Logo />
        <h1>Duplicate tables</h1>
        <p className="quiet">
          Scanned <Time at={survey.countedAt} /> with the {survey.preset} preset. Only a verified
          finding is proved, and only as of its check. Delete nothing on any other, and no verified
          table while a job reads it.
        </p>
      </header>
      {rejected > 0 && (
        <Note tone="warn">
          The scan could not read {counted(rejected, 'part')} of its input, so findings may be
          missing.
        </Note>
      )}
      <div className="tiles">
        <SavingTiles totals={totals} />
      </div>
      <div className="halves">
        <BreakdownCard by="domain" breakdown={totals.byDomain} currency={totals.currency} />
        <BreakdownCard by="owner" breakdown={totals.byOwner} currency={totals.currency} />
        <FunnelCard survey={survey} />
        <CoverageCard coverage={survey.coverage} />
      </div>
      <h2>Findings by keeper, best first</h2>
      {findings.length === 0 && <Note>No table looks like a copy of another.</Note>}
      {findings.length > MOST.detailed && (
        <Note>
          The best {MOST.detailed} findings have their evidence here
          {findings.length > MOST.listed && `, and the best ${formatCount(MOST.listed)} are listed`}
          . For all of it, scan with <code>--format json</code>.
        </Note>
      )}
      {byKeeper(findings.slice(0, MOST.listed)).map((group) => (
        <section className="card group" key={group[0].id}>
          <div className="group-head">
            <Badge tone="accent">keeper</Badge>
            <h3>
              <Name of={group[0].keeper} />
            </h3>
            <span className="quiet">{ownersText(group[0].keeperProfile.owners)}</span>
          </div>
          {group.map((finding) => (
            <FindingEntry
              key={finding.id}
              finding={finding}
              comparison={detailed.has(finding) ? scan.compare(finding) : null}
            />
          ))}
        </section>
      ))}
      {hidden.length > 0 && (
        <Card title="Hidden by an exception or a review" aside={counted(hidden.length, 'table')}>
          <ul className="points">
            {hidden.slice(0, MOST.listed).map(({ id, table, keeper, decision, review }) => (
              <li key={id}>
                <Name of={table} /> beside <Name of={keeper} beside={table} />:{' '}
                {(decision ?? review)?.reason}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </main>
  );
}

function byKeeper(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const group = groups.get(finding.keeperProfile.incarnation);
    if (group) group.push(finding);
    else groups.set(finding.keeperProfile.incarnation, [finding]);
  }
  return [...groups.values()];
}
