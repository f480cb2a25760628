/** Linear scores of rows, and their gradient. Weights hold a vector for each output, one after the other. */
import type { Features } from './features.js';

/** Returns a function that writes the scores of a row into `scores`, from `first` on. */
export function scorer({ width, starts, columns, values, offset }: Features, weights: Float64Array, outputs: number) {
  const shifts = new Float64Array(outputs);
  if (offset)
    for (let output = 0; output < outputs; output++)
      for (let column = 0; column < width; column++)
        shifts[output] += weights[output * width + column] * offset[column];
  return (row: number, scores: Float64Array, first: number): void => {
    const [start, end] = [starts[row], starts[row + 1]];
    for (let output = 0, base = 0; output < outputs; output++, base += width) {
      let sum = 0;
      for (let at = start; at < end; at++) sum += weights[base + columns[at]] * values[at];
      scores[first + output] = sum - shifts[output];
    }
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
    if (slope === 0) return;
    const { gradient } = this;
    const { width, starts, columns, values } = this.features;
    const base = output * width;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      gradient[base + columns[at]] += slope * values[at];
    this.totals[output] += slope;
  }

  finish(): void {
    const { width, offset } = this.features;
    if (!offset) return;
    for (const [output, total] of this.totals.entries())
      for (let column = 0; column < width; column++) this.gradient[output * width + column] -= total * offset[column];
  }
}
