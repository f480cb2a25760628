/** The distribution of the loss under a posterior, in memory that does not grow with the examples. */

import type { Distribution } from '../numeric/stakes.js';
import { Sum, Sums, total, withRoom } from '../numeric/sums.js';
import { InputError } from '../problem/errors.js';
import { nonNegative } from '../problem/readers.js';
import type { LossShares } from '../problem/result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { NEEDS_EXAMPLE_LOSSES, type Run, type Statistic } from './statistic.js';

/** Up to this many losses are kept as they are. More are put on a grid with this many steps. */
const MOST_KEPT = 4000;

/**
 * Divides each loss between the two nearest points of an even grid, so that the mean stays the same. That can only
 * raise the mean of a convex function, and so it can only widen the betting bound, at both of its ends.
 */
class EvenGrid {
  private readonly weights = new Sums();

  add(loss: number, weight: number): void {
    const position = loss * MOST_KEPT;
    const below = Math.floor(position);
    const upperPart = position - below;
    this.weights.add(below, weight * (1 - upperPart));
    if (upperPart > 0) this.weights.add(below + 1, weight * upperPart);
  }

  distribution(totalWeight: number): LossShares {
    const listed: LossShares = { values: [], shares: [] };
    for (let point = 0; point <= MOST_KEPT; point++) {
      if (this.weights.value(point) === 0) continue;
      listed.values.push(point / MOST_KEPT);
      listed.shares.push(this.weights.value(point) / totalWeight);
    }
    return listed;
  }
}

/** The losses of one hypothesis, as shares of the largest loss. */
class KeptLosses {
  private losses = new Float64Array(0);
  private count = 0;
  private grid: EvenGrid | undefined;

  add({ values, start, stride, count }: Run, largest: number): void {
    if (!this.grid && this.count + count > MOST_KEPT) this.moveToGrid();
    const { grid } = this;
    if (!grid) this.losses = withRoom(this.losses, this.count + count);
    for (let i = 0; i < count; i++) {
      const loss = values[start + i * stride] / largest;
      if (grid) grid.add(loss, 1);
      else this.losses[this.count + i] = loss;
    }
    this.count += count;
  }

  private moveToGrid(): void {
    this.grid = new EvenGrid();
    for (const loss of this.losses.subarray(0, this.count)) this.grid.add(loss, 1);
    this.losses = new Float64Array(0);
  }

  distribution(): Distribution {
    if (this.grid) return this.grid.distribution(this.count);
    const values: number[] = [];
    const counts: number[] = [];
    for (const loss of this.losses.subarray(0, this.count).sort()) {
      if (loss === values.at(-1)) counts[counts.length - 1]++;
      else {
        values.push(loss);
        counts.push(1);
      }
    }
    return { values, shares: counts.map((count) => count / this.count) };
  }
}

/** Undefined if the mixture has too many distinct losses to be kept as it is. */
function exactMixture(distributions: Distribution[], masses: Float64Array): LossShares | undefined {
  const sums = new Map<number, Sum>();
  for (const [h, { values, shares }] of distributions.entries()) {
    if (masses[h] === 0) continue;
    for (let i = 0; i < values.length; i++) {
      const sum = sums.get(values[i]) ?? new Sum();
      sum.add(masses[h] * shares[i]);
      sums.set(values[i], sum);
    }
    if (sums.size > MOST_KEPT) return undefined;
  }
  const entries = [...sums].sort(([one], [other]) => one - other);
  return { values: entries.map(([value]) => value), shares: entries.map(([, sum]) => sum.value) };
}

function mixtureOnGrid(distributions: Distribution[], masses: Float64Array): LossShares {
  const grid = new EvenGrid();
  for (const [h, { values, shares }] of distributions.entries())
    for (let i = 0; i < values.length; i++) grid.add(values[i], masses[h] * shares[i]);
  return grid.distribution(1);
}

function read(raw: unknown): LossShares {
  const { values, shares, ...others } = Object(raw);
  const paired = Array.isArray(values) && Array.isArray(shares) && values.length === shares.length;
  if (paired && Object.keys(others).length === 0) {
    const kept = {
      values: values.map((value) => nonNegative(value)),
      shares: shares.map((share) => nonNegative(share)),
    };
    if (Math.abs(total(kept.shares) - 1) < 1e-12) return kept;
  }
  throw new InputError('value', 'it must hold a list of values and a share for each, and the shares must sum to 1.', {
    remedy: SAVE_AGAIN,
  });
}

export const lossShares: Statistic<LossShares> = {
  name: 'lossShares',
  lacking: NEEDS_EXAMPLE_LOSSES,
  read,
  inUnits: ({ values, shares }, { high }) => ({ values: values.map((value) => value / high), shares }),
  gather({ high }) {
    const kept: KeptLosses[] = [];
    return {
      add(run) {
        kept[run.hypothesis] ??= new KeptLosses();
        kept[run.hypothesis].add(run, high);
      },
      finish() {
        const distributions = Array.from(kept, (losses) => (losses ?? new KeptLosses()).distribution());
        kept.length = 0;
        return {
          distributions,
          under(masses) {
            const { values, shares } = exactMixture(distributions, masses) ?? mixtureOnGrid(distributions, masses);
            return { values: values.map((value) => value * high), shares };
          },
        };
      },
    };
  },
};
