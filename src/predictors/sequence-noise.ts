/** Draws of the posterior's noise for one sequence alone. */
import type { Random } from '../numeric/random.js';
import { Sum } from '../numeric/sums.js';
import type { Chain } from './chain.js';
import type { Features } from './features.js';
import { scorer } from './scorer.js';

/**
 * Returns a function that gives the rows from `first` up to `end`, with only the columns that they use. A sequence
 * may use a few hundred of a million features, and noise on the weights of the others would change none of its scores.
 */
export function narrowing(features: Features): (first: number, end: number) => Features {
  const { starts, columns, values, offset } = features;
  const allSquares = new Sum();
  for (const shift of offset ?? []) allSquares.add(shift * shift);
  return (first, end) => {
    const newColumns = new Map<number, number>();
    const renumbered = columns.slice(starts[first], starts[end]);
    for (const [at, column] of renumbered.entries()) {
      if (!newColumns.has(column)) newColumns.set(column, newColumns.size);
      renumbered[at] = newColumns.get(column) as number;
    }
    const rows = {
      width: newColumns.size,
      starts: starts.slice(first, end + 1).map((start) => start - starts[first]),
      columns: renumbered,
      values: values.subarray(starts[first], starts[end]),
    };
    if (!offset) return rows;
    // Centred features are non-zero in the other columns too, but alike in every row. The noise on all of those
    // weights therefore adds up to one normal number, which one more column carries.
    const usedShifts = Array.from(newColumns.keys(), (column) => offset[column]);
    const otherSquares = usedShifts.reduce((rest, shift) => rest - shift * shift, allSquares.value);
    const otherShift = Math.sqrt(Math.max(0, otherSquares));
    return { ...rows, width: rows.width + 1, offset: Float64Array.from([...usedShifts, otherShift]) };
  };
}

/**
 * Returns a function that draws the chain of one sequence under weights with new unit noise. `rows` are its features,
 * and `noiseless` its chain under the weights themselves. A drawn chain lasts until the next one is drawn.
 */
export function noisyChains(rows: Features, noiseless: Chain, random: Random): () => Chain {
  const { states } = noiseless;
  const noise = new Float64Array(states * rows.width);
  const unary = new Float64Array(noiseless.unary.length);
  const transition = new Float64Array(noiseless.transition.length);
  return () => {
    for (let i = 0; i < noise.length; i++) noise[i] = random.normal();
    const scoreNoise = scorer(rows, noise, states);
    for (let row = 0; row < rows.starts.length - 1; row++) scoreNoise(row, unary, row * states);
    for (let i = 0; i < unary.length; i++) unary[i] += noiseless.unary[i];
    for (let i = 0; i < transition.length; i++) transition[i] = noiseless.transition[i] + random.normal();
    return { states, unary, transition };
  };
}
