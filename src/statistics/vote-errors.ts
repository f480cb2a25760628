/** On how many examples the weighted vote errs. Without labels, all wrong votes are taken to agree. */
import { whole } from '../problem/readers.js';
import type { Gatherer, Statistic } from './statistic.js';
import { WrongVotes } from './wrong-votes.js';

/** Sums of weights are rounded, so a lead of less than this is a tie. A tie counts as an error. */
const TIE_TOLERANCE = 1e-12;

/** Where the count is only shown, it is given up past this many wrong votes, so that memory stops growing. */
const MOST_VOTES_TO_SHOW = 1_000_000;

function countErrors(wrongVotes: WrongVotes, masses: Float64Array): number {
  let errors = 0;
  wrongVotes.forEachWeighted(masses, ({ total, heaviest }) => {
    if (heaviest >= 1 - total - TIE_TOLERANCE) errors++;
  });
  return errors;
}

function gatherUpTo(mostWrongVotes: number): Gatherer<number> {
  let wrongVotes: WrongVotes | undefined = new WrongVotes();
  return {
    addBlock(block) {
      wrongVotes?.addBlock(block);
      if (wrongVotes && wrongVotes.count > mostWrongVotes) wrongVotes = undefined;
    },
    // Out of bag, no example shows how the whole vote does.
    skip() {
      wrongVotes = undefined;
    },
    finish(_, zeroOne) {
      const kept = wrongVotes;
      return zeroOne && kept ? { under: (masses) => countErrors(kept, masses) } : undefined;
    },
  };
}

export const voteErrors: Statistic<number> = {
  name: 'voteErrors',
  aligned: true,
  lacking: 'needs per-example 0-1 losses, of every voter on every example',
  read: whole(0),
  inUnits: (count) => count,
  resized: (count, factor) => count * factor,
  gather: () => gatherUpTo(Number.POSITIVE_INFINITY),
};

/** The same statistic, where the reader can give the predicted labels that make the count exact. */
export const voteErrorsFromLabels: Statistic<number> = { ...voteErrors, labels: true };

/** The exact count where no bound needs it, so that it is not worth much memory. */
export const voteErrorsToShow: Statistic<number> = {
  ...voteErrorsFromLabels,
  gather: () => gatherUpTo(MOST_VOTES_TO_SHOW),
};
