import type { Finding } from '@twinlake/contracts';
import { OwnerNames } from '@twinlake/routing';
import type { Caller } from '@twinlake/service';

/** Names are tried singly: a caller who is both `team:pay` and `group:pay` speaks for `pay`. */
export function speaksFor({ owners }: Caller, finding: Pick<Finding, 'owners'>): boolean {
  if (owners === null) return true;
  return owners.some((name) => {
    const names = new OwnerNames([[name, name]]);
    return finding.owners.some((owner) => names.find(owner) !== null);
  });
}
