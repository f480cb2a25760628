/** How often two voters, each drawn from the posterior, err together. */
import { nonNegative } from '../problem/readers.js';
import type { Statistic } from './statistic.js';
import { checkVoterLimit, ExampleSets, pairMeans } from './voter-pairs.js';

export const tandem: Statistic<number> = {
  name: 'tandem',
  aligned: true,
  lacking: 'needs per-example 0-1 losses, with an example that is common to each pair of voters',
  read: nonNegative,
  inUnits: (value) => value,
  gather() {
    const wrong = new ExampleSets();
    const skipped = new ExampleSets();
    return {
      add({ hypothesis, values, start, stride, count, firstRow, examples }) {
        checkVoterLimit(hypothesis);
        for (let i = 0; i < count; i++)
          if (values[start + i * stride] > 0) wrong.add(hypothesis, examples ? examples[firstRow + i] : firstRow + i);
      },
      skip: (hypothesis, example) => skipped.add(hypothesis, example),
      finish: (n, zeroOne) => (zeroOne ? pairMeans(n, skipped, (one, other) => wrong.inBoth(one, other)) : undefined),
    };
  },
};
