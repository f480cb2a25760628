/** What a bound may need of the losses beside their mean. */
import { Sums, weightedSum } from '../numeric/sums.js';
import type { Text } from '../problem/errors.js';
import type { Gathered } from '../problem/problem.js';
import { nonNegative, type Reader } from '../problem/readers.js';
import type { Inputs } from '../problem/result.js';
import type { Block, BlockNeeds } from './block.js';

/** Where the losses lie: [0, M], or [−M, M] for differences. */
export interface Range {
  low: number;
  high: number;
}

/** Plain sums run over this many losses at most; they are then added with compensation. */
export const RUN = 128;

/** One hypothesis's part of a block: `count` losses that lie `stride` apart, at most `RUN`. */
export interface Run {
  hypothesis: number;
  values: Float64Array;
  start: number;
  stride: number;
  count: number;
  total: number;
  /** How many of the losses are at the top of the range, if all others are at its bottom. */
  errors: number | undefined;
  /** The example of the i-th loss is `firstRow + i`, or the entry of `examples` there. */
  firstRow: number;
  examples: Uint32Array | undefined;
}

export interface Gatherer<Value> {
  /** Merges a run into what is known of its hypothesis. */
  add?(run: Run): void;
  /** Takes a whole block, for a statistic of several hypotheses together or of their predictions. */
  addBlock?(block: Block): void;
  /** The hypothesis has no loss on this example. */
  skip?(hypothesis: number, example: number): void;
  /** `n` holds the number of losses of each hypothesis. Undefined if the losses turned out not to allow it. */
  finish(n: Float64Array, zeroOne: boolean): Gathered<Value> | undefined;
}

export interface Statistic<Value = unknown> extends BlockNeeds {
  /** Its key in a result's `inputs`. */
  name: string;
  /** Why a bound that needs it is skipped without it. */
  lacking: Text;
  gather(range: Range): Gatherer<Value>;
  /** Reads it back from a saved result or a claim. */
  read: Reader<Value>;
  /** Its value had the losses been mapped to [0, 1]. */
  inUnits(value: Value, range: Range): Value;
  /** Its value on `factor` times as many examples like these, if that differs. */
  resized?(value: Value, factor: number): Value;
}

export const NEEDS_EXAMPLE_LOSSES = 'needs per-example losses';

export function rangeOf({ maxLoss = 1, difference }: Pick<Inputs, 'maxLoss' | 'difference'>): Range {
  return { low: difference === undefined ? 0 : -maxLoss, high: maxLoss };
}

/** A loss or a mean, mapped to [0, 1]. */
export function inUnits(loss: number, { low, high }: Range): number {
  return (loss - low) / (high - low);
}

/** The statistic as `inputs` holds it. */
export function savedIn<Value>(inputs: object, { name }: Statistic<Value>): Value | undefined {
  return (inputs as Record<string, Value>)[name];
}

/**
 * The mean of a term that is 0 at the bottom of the range and scales with its width to the power `degree`. Under a
 * posterior it is the weighted mean.
 */
export function meanOfTerm(name: string, degree: number, sum: (run: Run, range: Range) => number): Statistic<number> {
  return {
    name,
    lacking: NEEDS_EXAMPLE_LOSSES,
    read: nonNegative,
    inUnits: (value, { low, high }) => value / (high - low) ** degree,
    gather(range) {
      const sums = new Sums();
      return {
        add: (run) => sums.add(run.hypothesis, sum(run, range)),
        finish(n) {
          const means = n.map((count, h) => sums.value(h) / count);
          return { under: (masses) => weightedSum(masses, means) };
        },
      };
    },
  };
}
