/** Remarks on many results together, and on how a result is printed. */
import { counted, grouped } from '../words.js';
import { defineAssumption, defineNote, type Remark } from './remark.js';

export const noPickingAmongRuns = defineNote(
  'no-picking',
  () => 'Each row holds on its own. To report the best of them, pass --best, which pays for the choice.',
);

export const noPickingInSweep = defineNote(
  'no-picking',
  (points: number) => `Each row holds on its own. Picking one after seeing them costs --union ${points}.`,
);

export const posteriorIsFree = defineNote(
  'any-posterior',
  () => 'The certificate holds for every posterior at once, so picking β after seeing the rows is free.',
);

export const whatIfRows = defineNote(
  'what-if',
  (input: string) =>
    `The rows are what-ifs, and no certificates: another ${input} is another predictor, but the typed risk is the same in every row. Measure the risk again at the value that you choose.`,
);

export const tooWideForPage = defineNote(
  'wide-table',
  (columns: number, example: string) =>
    `This table of ${counted(columns, 'column')} is wider than a page. Pick fewer with --columns, as in --columns ${example}.`,
);

export const bareValueIsLoss = defineNote(
  'bare-value',
  (noun: string) => `A bare value is an upper bound on the loss. For the lower bound on the ${noun}, pass --as score.`,
);

/** A note that some runs have, or that they all have in different words. It keeps its own id. */
export function noteOfSomeRuns({ id, text }: Remark, sameWords: boolean, having: number, runs: number): Remark {
  const share = `(${sameWords ? 'So' : 'Likewise'} in ${grouped(having)} of ${counted(runs, 'row')}.)`;
  return { id, text: `${text} ${share}` };
}

/** An assumption that runs make in different words. It keeps its own id, and its brief words if all runs share them. */
export function assumptionOfAllRuns({ id, text }: Remark, brief: string | undefined): Remark {
  return defineAssumption(id, () => ({
    text: `${text} Likewise for the other rows, with their own numbers.`,
    brief,
  }))();
}
