import type { Comparison } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { NameList } from './name.js';

/** What a removal of the copy would break, as far as lineage shows. */
export function Dependents({
  comparison: { readers, downstream },
}: {
  comparison: Comparison;
}): ReactNode {
  return (
    <>
      <p className="subhead">
        A removal would break {counted(readers.count, 'job')}{' '}
        <span className="quiet">that read it within the readers’ window</span>
      </p>
      <NameList {...readers} none="None is known. Only jobs that send lineage are seen." />
      {downstream.count > 0 && (
        <>
          <p className="subhead">
            It feeds {counted(downstream.count, 'dataset')}{' '}
            <span className="quiet">that could not be built or read as before</span>
          </p>
          <NameList {...downstream} none="" />
        </>
      )}
    </>
  );
}
