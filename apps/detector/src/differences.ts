import { isDeepStrictEqual } from 'node:util';
import type {
  Finding,
  FindingChange,
  RequestChange,
  ReviewRequestChange,
} from '@twinlake/contracts';
import type { Steps } from '@twinlake/engine';

/** The changes that turn the stored open findings into the current ones. `decided` are hidden now. */
export function* differences(
  stored: Iterable<Finding>,
  current: Iterable<Finding>,
  decided: Iterable<Finding> = [],
): Steps<FindingChange[]> {
  const unmatched = new Map(Array.from(stored, (finding) => [finding.id, finding]));
  const changes: FindingChange[] = [];
  for (const finding of current) {
    yield;
    const before = unmatched.get(finding.id);
    unmatched.delete(finding.id);
    if (!before) changes.push({ type: 'detected', finding });
    else if (!isDeepStrictEqual(before, asStored(finding)))
      changes.push({ type: 'updated', finding });
  }
  for (const finding of decided) {
    if (unmatched.delete(finding.id)) changes.push({ type: 'resolved', finding });
  }
  for (const finding of unmatched.values()) {
    changes.push({ type: 'resolved', finding: { ...finding, resolution: 'no-longer-contained' } });
  }
  return changes;
}

/** Replaces the stored requests. What has failed is due at once: the start may bring the remedy. */
export function requestsAtStart(
  storedKeys: Iterable<string>,
  current: readonly RequestChange[],
): RequestChange[] {
  return replacing(storedKeys, current, ({ isRetry }) => isRetry);
}

export function reviewRequestsAtStart(
  storedKeys: Iterable<string>,
  current: readonly ReviewRequestChange[],
): ReviewRequestChange[] {
  return replacing(storedKeys, current, ({ failures }) => failures > 0);
}

function replacing<Request extends { notBefore: number }>(
  storedKeys: Iterable<string>,
  current: readonly { key: string; request: Request | null }[],
  hasFailed: (request: Request) => boolean,
): { key: string; request: Request | null }[] {
  const changes = new Map<string, Request | null>();
  for (const key of storedKeys) changes.set(key, null);
  for (const { key, request } of current) {
    changes.set(key, request && hasFailed(request) ? { ...request, notBefore: 0 } : request);
  }
  return Array.from(changes, ([key, request]) => ({ key, request }));
}

/** JSON keeps neither an undefined property nor the sign of zero. */
function asStored(finding: Finding): unknown {
  return JSON.parse(JSON.stringify(finding));
}
