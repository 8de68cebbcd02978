import type { ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import { TableView } from './explore/table-view.js';
import { TablesView } from './explore/tables-view.js';
import { WhyView } from './explore/why-view.js';
import { FindingView } from './finding/finding-view.js';
import { AuditView } from './operate/audit-view.js';
import { ConnectView } from './operate/connect-view.js';
import { DeadLettersView } from './operate/dead-letters-view.js';
import { ExceptionsView } from './operate/exceptions-view.js';
import { RemovalsView } from './operate/removals-view.js';
import { UndeliveredView } from './operate/undelivered-view.js';
import { OverviewView } from './overview/overview-view.js';
import { Empty } from './parts/loaded.js';
import { PageHead } from './parts/page-head.js';
import { ReviewView } from './review/review-view.js';

export function Views(): ReactNode {
  return (
    <Routes>
      <Route index element={<OverviewView />} />
      <Route path="findings" element={<ReviewView />} />
      <Route path="findings/:id" element={<FindingView />} />
      <Route path="explore" element={<TablesView />} />
      <Route path="explore/table" element={<TableView />} />
      <Route path="explore/why" element={<WhyView />} />
      <Route path="operate" element={<Navigate to="removals" replace />} />
      <Route path="operate/removals" element={<RemovalsView />} />
      <Route path="operate/exceptions" element={<ExceptionsView />} />
      <Route path="operate/audit" element={<AuditView />} />
      <Route path="operate/undelivered" element={<UndeliveredView />} />
      <Route path="operate/dead-letters" element={<DeadLettersView />} />
      <Route path="operate/connect" element={<ConnectView />} />
      <Route path="*" element={<NoView />} />
    </Routes>
  );
}

function NoView(): ReactNode {
  return (
    <>
      <PageHead title="No such page" />
      <Empty title="The console has nothing at this address">
        <a href="#/">Go to the overview</a>
      </Empty>
    </>
  );
}
