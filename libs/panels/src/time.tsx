import { createContext, use, type ReactNode } from 'react';

/** The present, in milliseconds since 1970. Null in a report, which is read at some later time. */
export const Now = createContext<number | null>(null);

const MINUTE = 60_000;
const UNITS = [
  ['day', 1440 * MINUTE],
  ['hour', 60 * MINUTE],
  ['minute', MINUTE],
] as const;

export function Time({ at }: { at: string }): ReactNode {
  const now = use(Now);
  const exact = `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
  return (
    <time dateTime={at} title={exact}>
      {now === null ? exact : distance(Date.parse(at) - now)}
    </time>
  );
}

function distance(millis: number): string {
  const unit = UNITS.find(([, length]) => Math.abs(millis) >= length);
  if (!unit) return 'just now';
  return new Intl.RelativeTimeFormat('en').format(Math.round(millis / unit[1]), unit[0]);
}
