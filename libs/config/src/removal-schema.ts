import { DEFAULT_REMOVAL, type RemovalSettings, type Settings } from '@twinlake/contracts';
import { z } from 'zod';
import { folder, millis, names, section, text } from './value-schemas.js';

const YEAR = 365 * 86_400_000;

export const removalSchema: z.ZodType<RemovalSettings> = section({
  trino: section({ user: text, password: text.nullable().default(null) })
    .nullable()
    .default(null),
  folders: names.pipe(z.array(folder)).default([]),
  quarantine: millis
    .refine((length) => length <= YEAR, 'must be at most a year')
    .default(DEFAULT_REMOVAL.quarantineMillis),
  protectedTags: names.default([...DEFAULT_REMOVAL.protectedTags]),
})
  .prefault({})
  .transform(({ quarantine, protectedTags, ...rest }) => ({
    ...rest,
    quarantineMillis: quarantine,
    protectedTags: protectedTags.map((key) => key.toLowerCase()),
  }));

/** A removal is checked with the verifier's access, and executed with another. */
export function checkRemoval(
  { removal, verify }: Pick<Settings, 'removal' | 'verify'>,
  context: z.RefinementCtx,
): void {
  const refuse = (key: string, message: string): void => {
    context.addIssue({ code: 'custom', path: ['removal', key], message });
  };
  if (removal.trino && !verify.trino) refuse('trino', 'needs verify.trino, which names the server');
  if (removal.trino && removal.trino.user.toLowerCase() === verify.trino?.user.toLowerCase()) {
    refuse(
      'trino',
      "has the verifier's user; give removal its own, so that the verifier can only read",
    );
  }
  if (removal.folders.length > 0 && verify.locations.length === 0) {
    refuse('folders', 'needs verify.locations, since only a proved table is removed');
  }
}
