/**
 * Linear scores of rows, and their gradient. Weights hold a vector for each output, one after the other. A fit spends
 * half of its time here, so outputs are taken three at a time, which saves reading each entry again.
 */
import type { Features } from './features.js';

/** Writes ⟨weights of each output, entries of the row⟩ from `first` on. */
function products(
  features: Features,
  row: number,
  weights: Float64Array,
  outputs: number,
  into: Float64Array,
  first: number,
) {
  const { width, starts, columns, values } = features;
  const start = starts[row] | 0;
  const end = starts[row + 1] | 0;
  let output = 0;
  for (; output + 3 <= outputs; output += 3) {
    let one = 0;
    let two = 0;
    let three = 0;
    for (let at = start, base = output * width; at < end; at++) {
      const place = (base + columns[at]) | 0;
      const value = values[at];
      one += weights[place] * value;
      two += weights[place + width] * value;
      three += weights[place + width + width] * value;
    }
    into[first + output] = one;
    into[first + output + 1] = two;
    into[first + output + 2] = three;
  }
  for (; output < outputs; output++) {
    let sum = 0;
    for (let at = start, base = output * width; at < end; at++) sum += weights[(base + columns[at]) | 0] * values[at];
    into[first + output] = sum;
  }
}

/** Returns a function that writes the scores of a row into `scores`, from `first` on. */
export function scorer(features: Features, weights: Float64Array, outputs: number) {
  const { width, offset } = features;
  const shifts = new Float64Array(outputs);
  if (offset)
    for (let output = 0; output < outputs; output++)
      for (let column = 0; column < width; column++)
        shifts[output] += weights[output * width + column] * offset[column];
  return (row: number, scores: Float64Array, first: number): void => {
    products(features, row, weights, outputs, scores, first);
    if (offset) for (let output = 0; output < outputs; output++) scores[first + output] -= shifts[output];
  };
}

/** Sums multiples of rows into a gradient, which it clears first. The offset is subtracted once, by `finish`. */
export class GradientSum {
  private readonly features: Features;
  private readonly gradient: Float64Array;
  private readonly totals: Float64Array;

  constructor(features: Features, gradient: Float64Array, outputs: number) {
    this.features = features;
    this.gradient = gradient.fill(0);
    this.totals = new Float64Array(outputs);
  }

  add(row: number, output: number, slope: number): void {
    const { gradient } = this;
    const { width, starts, columns, values } = this.features;
    for (let at = starts[row] | 0, end = starts[row + 1] | 0, base = output * width; at < end; at++)
      gradient[(base + columns[at]) | 0] += slope * values[at];
    this.totals[output] += slope;
  }

  /** Adds the row to every output, at `factor` times its slope. The slopes start at `first`. */
  addAll(row: number, slopes: Float64Array, first: number, factor: number): void {
    const { gradient, totals } = this;
    const { width, starts, columns, values } = this.features;
    const end = starts[row + 1] | 0;
    let output = 0;
    for (; output + 3 <= totals.length; output += 3) {
      const one = factor * slopes[first + output];
      const two = factor * slopes[first + output + 1];
      const three = factor * slopes[first + output + 2];
      for (let at = starts[row] | 0, base = output * width; at < end; at++) {
        const place = (base + columns[at]) | 0;
        const value = values[at];
        gradient[place] += one * value;
        gradient[place + width] += two * value;
        gradient[place + width + width] += three * value;
      }
      totals[output] += one;
      totals[output + 1] += two;
      totals[output + 2] += three;
    }
    for (; output < totals.length; output++) this.add(row, output, factor * slopes[first + output]);
  }

  finish(): void {
    const { width, offset } = this.features;
    if (!offset) return;
    for (const [output, total] of this.totals.entries())
      for (let column = 0; column < width; column++) this.gradient[output * width + column] -= total * offset[column];
  }
}
