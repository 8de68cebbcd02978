import type { ReactNode } from 'react';
import { SectionHead } from '../parts/page-head.js';
import { useSession } from '../server/session.js';

const VIEWS = {
  '/operate/removals': 'Removals',
  '/operate/exceptions': 'Exceptions',
  '/operate/audit': 'Audit log',
  '/operate/undelivered': 'Undelivered',
  '/operate/dead-letters': 'Dead letters',
  '/operate/connect': 'Connect',
};

export function OperateHead(): ReactNode {
  const mayOperate = useSession().permissions.includes('operate');
  const views = Object.entries(VIEWS).filter(([to]) => mayOperate || !to.endsWith('dead-letters'));
  return <SectionHead section="Operate" views={Object.fromEntries(views)} />;
}
