import type { Finding } from '@twinlake/contracts';

export const ACTION_MEANINGS: Record<Finding['action'], string> = {
  align: 'The keeper is built from this table, so the owners of both must decide what stays.',
  verify: 'Not proved yet. Compare the rows of both tables before you change anything.',
  repoint:
    'Proved, but jobs still read it, or tables use its files. Move them to the keeper first.',
  remove: 'Proved, and no reader is known. That is no proof that there is none.',
};
