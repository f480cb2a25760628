/** On how many examples the weighted vote errs. Without labels, all wrong votes are taken to agree. */
import { whole } from '../problem/readers.js';
import type { Statistic } from './statistic.js';
import { WrongVotes } from './wrong-votes.js';

/** Sums of weights are rounded, so a lead of less than this is a tie. A tie counts as an error. */
const TIE_TOLERANCE = 1e-12;

export const voteErrors: Statistic<number> = {
  name: 'voteErrors',
  aligned: true,
  lacking: 'needs per-example 0-1 losses, of every voter on every example',
  read: whole(0),
  inUnits: (count) => count,
  resized: (count, factor) => count * factor,
  gather() {
    const wrongVotes = new WrongVotes();
    let isOutOfBag = false;

    function countErrors(masses: Float64Array): number {
      let errors = 0;
      wrongVotes.forEachWeighted(masses, ({ total, heaviest }) => {
        if (heaviest >= 1 - total - TIE_TOLERANCE) errors++;
      });
      return errors;
    }

    return {
      addBlock: (block) => wrongVotes.addBlock(block),
      skip() {
        isOutOfBag = true;
      },
      finish: (_, zeroOne) => (zeroOne && !isOutOfBag ? { under: countErrors } : undefined),
    };
  },
};

/** The same statistic, where the reader can give the predicted labels that make the count exact. */
export const voteErrorsFromLabels: Statistic<number> = { ...voteErrors, labels: true };
