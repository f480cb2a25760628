/**
 * Half of the Brier score of the vote's shares of the classes. It is the mean loss of two voters that are drawn from
 * the posterior: 1 if they make the same mistake, ½ if they make different ones, and 0 if either is right.
 */
import { Sum } from '../numeric/sums.js';
import { flag, words } from '../problem/errors.js';
import { nonNegative } from '../problem/readers.js';
import type { Statistic } from './statistic.js';
import { checkVoterLimit, ExampleSets, pairMeans } from './voter-pairs.js';
import { UNKNOWN_CLASS, WrongVotes } from './wrong-votes.js';

/** The total loss of each pair of voters. A missing prediction agrees with every mistake. */
function pairTotals(wrongVotes: WrongVotes, size: number): (one: number, other: number) => number {
  // Each example adds to one of a pair's two entries, by the order in which the two votes arrived.
  const totals = new Float64Array(size * size);
  wrongVotes.forEachExample(size, ({ count, voters, classes }) => {
    for (let i = 0; i < count; i++) {
      const row = voters[i] * size;
      const own = classes[i];
      for (let j = 0; j <= i; j++) {
        const agree = own === classes[j] || own === UNKNOWN_CLASS || classes[j] === UNKNOWN_CLASS;
        totals[row + voters[j]] += agree ? 1 : 0.5;
      }
    }
  });
  return (one, other) => totals[one * size + other] + (one === other ? 0 : totals[other * size + one]);
}

/** With missing predictions this is less than the pairs give, since each can join only one wrong class. */
function meanOverExamples(wrongVotes: WrongVotes, masses: Float64Array, n: number): number {
  const sum = new Sum();
  wrongVotes.forEachWeighted(masses, ({ total, sumOfSquares }) => sum.add((total * total + sumOfSquares) / 2));
  return Math.min(1, sum.value / n);
}

export const halfBrier: Statistic<number> = {
  name: 'halfBrier',
  aligned: true,
  labels: true,
  lacking: words`needs predictions with ${flag('label')}, and an example that is common to each pair of voters`,
  read: nonNegative,
  inUnits: (value) => value,
  gather() {
    const wrongVotes = new WrongVotes();
    const skipped = new ExampleSets();
    return {
      add: ({ hypothesis }) => checkVoterLimit(hypothesis),
      addBlock: (block) => wrongVotes.addBlock(block),
      skip: (hypothesis, example) => skipped.add(hypothesis, example),
      finish(n, zeroOne) {
        if (!zeroOne || wrongVotes.lacksLabels) return undefined;
        const ofPairs = pairMeans(n, skipped, pairTotals(wrongVotes, n.length));
        if (!ofPairs || !wrongVotes.hasUnknownClass) return ofPairs;
        return { ...ofPairs, under: (masses) => meanOverExamples(wrongVotes, masses, n[0]) };
      },
    };
  },
};
