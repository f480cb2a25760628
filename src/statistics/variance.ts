import { Sums } from '../numeric/sums.js';
import { nonNegative } from '../problem/readers.js';
import { NEEDS_EXAMPLE_LOSSES, type Range, type Run, type Statistic } from './statistic.js';

/** About the run's own mean: Σℓ² − (Σℓ)²/n would cancel just where the variance is small. */
function squaresOf({ values, start, stride, count, total, errors }: Run, { low, high }: Range): number {
  if (errors !== undefined) return ((errors * (count - errors)) / count) * (high - low) ** 2;
  const mean = total / count;
  let sum = 0;
  for (let i = start, end = start + count * stride; i < end; i += stride)
    sum += (values[i] - mean) * (values[i] - mean);
  return sum;
}

/** The unbiased sample variance of one hypothesis's loss. */
export const variance: Statistic<number> = {
  name: 'variance',
  lacking: NEEDS_EXAMPLE_LOSSES,
  read: nonNegative,
  inUnits: (value, { low, high }) => value / (high - low) ** 2,
  gather(range) {
    const [counts, totals, squares] = [new Sums(), new Sums(), new Sums()];
    return {
      add(run) {
        const { hypothesis, count, total } = run;
        const before = counts.value(hypothesis);
        const apart = before > 0 ? total / count - totals.value(hypothesis) / before : 0;
        squares.add(hypothesis, squaresOf(run, range) + (apart * apart * before * count) / (before + count));
        counts.add(hypothesis, count);
        totals.add(hypothesis, total);
      },
      finish: (n) => ({ of: (h) => squares.value(h) / Math.max(1, n[h] - 1) }),
    };
  },
};
