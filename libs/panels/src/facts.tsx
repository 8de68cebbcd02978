import type { Finding, TableRef } from '@twinlake/contracts';
import { counted, formatBytes, formatCount } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Badge } from './badges.js';
import { Name } from './name.js';

const OWNERS_SHOWN = 3;

export function ownersText(owners: readonly string[]): string {
  const rest = owners.length - OWNERS_SHOWN;
  return (
    owners.slice(0, OWNERS_SHOWN).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '')
  );
}

export function sizeText({ rows, bytes }: Pick<Finding, 'rows' | 'bytes'>): string {
  const parts = [rows !== null && counted(rows, 'row'), bytes !== null && formatBytes(bytes)];
  // A number stays on the line of its unit.
  return parts.flatMap((part) => (part ? part.replace(' ', '\u00a0') : [])).join(', ');
}

/** A value that is empty or null is said to be unknown. */
export function Facts({ of }: { of: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value === null || value === '' ? <span className="quiet">unknown</span> : value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface PairProfilesProps {
  finding: Finding;
  link?: (table: TableRef) => string;
}

export function PairProfiles({ finding, link }: PairProfilesProps): ReactNode {
  const sides = [
    { role: 'copy', tone: 'warn', table: finding.table, profile: finding },
    { role: 'keeper', tone: 'accent', table: finding.keeper, profile: finding.keeperProfile },
  ] as const;
  return (
    <div className="pair">
      {sides.map(({ role, tone, table, profile }) => (
        <div key={role}>
          <p className="pair-name">
            <Badge tone={tone}>{role}</Badge> <Name of={table} href={link?.(table)} />
          </p>
          <Facts
            of={{
              Namespace: table.namespace,
              Owners: ownersText(profile.owners),
              Domain: profile.domain,
              Layer: profile.layer,
              Size: sizeText(profile),
              Columns: formatCount(profile.columns),
            }}
          />
        </div>
      ))}
    </div>
  );
}
