/** The histogram of each slice, for a bound on the mean of the slices' risks. */

import { mean, total } from '../numeric/sums.js';
import { badValue, flag, words } from '../problem/errors.js';
import type { Hypotheses } from '../problem/problem.js';
import { finite, whole } from '../problem/readers.js';
import type { Stratum } from '../problem/result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { type Histogram, histogram } from './histogram.js';
import type { Statistic } from './statistic.js';

function read(raw: unknown): Stratum[] {
  if (!Array.isArray(raw) || raw.length === 0) return badValue('this is no list of slices.', SAVE_AGAIN);
  return raw.map(Object).map((slice) => ({
    name: String(slice.name),
    n: whole(1)(slice.n),
    risk: finite(slice.risk),
    histogram: histogram.read(slice.histogram),
  }));
}

export const strata: Statistic<Stratum[]> = {
  name: 'strata',
  lacking: words`needs ${flag('by')} with ${flag('macro')}`,
  read,
  inUnits: (slices) => slices,
  resized: (slices, factor) =>
    slices.map((slice) => ({
      ...slice,
      n: slice.n * factor,
      histogram: histogram.resized?.(slice.histogram, factor) as Histogram,
    })),
  // A tally sees one slice at a time, so `meanOverSlices` makes this statistic afterwards.
  gather: () => ({ finish: () => undefined }),
};

/** One hypothesis whose risk is the mean of the slices' risks. The slices were tallied with their histograms. */
export function meanOverSlices(names: string[], slices: Hypotheses): Hypotheses {
  const histograms = slices.statistics.find((statistic) => statistic.name === histogram.name);
  const listed = slices.names.map((slice, s) => ({
    name: slice,
    n: slices.n[s],
    risk: slices.risk[s],
    histogram: histograms?.of?.(s),
  }));
  return {
    names,
    n: Float64Array.of(total([...slices.n])),
    risk: Float64Array.of(mean([...slices.risk])),
    perExample: true,
    statistics: [{ name: strata.name, of: () => listed }],
    least: slices.least && meanOverSlices(names, slices.least),
  };
}
