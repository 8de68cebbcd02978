import { leavesOf, type Between } from '@twinlake/lake';
import { counted, number } from '../wording.js';
import { EMPTY } from './counts.js';
import { comparisonOf, refuted, supported, unknown, type Step } from './step.js';

/** Each row occurs in the container at least as often as in the table. The only proof. */
export const exact: Step = async (pair, work) => {
  const { containedRows, containerRows, excess } = await pair.engine.exact(
    comparisonOf(pair),
    work,
  );
  const doubt =
    contradiction('table', containedRows, pair.contained.state.rows) ??
    contradiction('container', containerRows, pair.container.state.rows);
  if (doubt) return unknown(doubt);
  if (!(excess >= Math.max(0, containedRows - containerRows) && excess <= containedRows))
    return unknown("The engine's counts contradict one another");
  if (containedRows === 0) return refuted(EMPTY);
  const rows = counted(containedRows, 'row');
  if (excess > 0) return refuted(`The container lacks ${number(excess)} of the table's ${rows}`);

  const { uncovered } = pair.contained.state;
  if (uncovered)
    return unknown(
      `The table's live rows are all in the container, but ${uncovered}, which no check covers`,
    );

  const found = `Every row was found in the container: the table has ${rows}, and the container ${number(containerRows)}`;
  const isNarrower = pair.match.leaves.length < leavesOf(pair.container.state.fields).length;
  if (containedRows < containerRows) return { ...supported(found), relation: 'subset' };
  return { ...supported(found), relation: isNarrower ? 'projection' : 'identical' };
};

function contradiction(whose: string, read: number, stated: Between<number>): string | null {
  if (read >= stated.atLeast && read <= stated.atMost) return null;
  const bound =
    read < stated.atLeast
      ? `at least ${number(stated.atLeast)}`
      : `at most ${number(stated.atMost)}`;
  const claim = stated.atLeast === stated.atMost ? number(stated.atLeast) : bound;
  return `The ${whose}'s files hold ${counted(read, 'live row')}, but its metadata says ${claim}`;
}
