import type { ReactNode } from 'react';
import { SectionHead } from '../parts/page-head.js';

const VIEWS = {
  '/operate/removals': 'Removals',
  '/operate/exceptions': 'Exceptions',
  '/operate/audit': 'Audit log',
  '/operate/undelivered': 'Undelivered',
  '/operate/dead-letters': 'Dead letters',
  '/operate/connect': 'Connect',
};

export function OperateHead(): ReactNode {
  return <SectionHead section="Operate" views={VIEWS} />;
}
